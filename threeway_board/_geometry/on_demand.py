"""numpy and shapely, each loaded when it is first used. They would be a fifth of the program's start."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__all__ = ["Flags", "Floats", "Geometry", "Indexes", "np", "shapely"]


class _OnDemand:
    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, name: str) -> Any:
        value = vars(self)[name] = getattr(import_module(self._module), name)
        return value


if TYPE_CHECKING:
    import numpy as np
    import shapely
    from numpy.typing import NDArray
    from shapely.geometry.base import BaseGeometry as Geometry

    Floats = NDArray[np.float64]
    Flags = NDArray[np.bool_]
    Indexes = NDArray[np.intp]
else:
    np, shapely = _OnDemand("numpy"), _OnDemand("shapely")
    Floats = Flags = Indexes = Geometry = Any
