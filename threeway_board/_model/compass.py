"""Compass names for the edges. Changing north renames edges and moves nothing."""

from enum import StrEnum

from threeway_board._geometry.table import Edge


class Compass(StrEnum):
    """In clockwise order."""

    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"

    def edge(self, north: Edge) -> Edge:
        return list(Edge)[(list(Compass).index(self) + north.quarter_turns) % 4]


def compass_of(edge: Edge, north: Edge) -> Compass:
    return list(Compass)[(edge.quarter_turns - north.quarter_turns) % 4]


def corner_name(a: Edge, b: Edge, north: Edge) -> str:
    """ "north-east" for the corner where two edges meet."""
    names = compass_of(a, north), compass_of(b, north)
    return "-".join(sorted(names, key=lambda name: name in (Compass.EAST, Compass.WEST)))


def corner_names(north: Edge) -> list[str]:
    """Clockwise from the top left, as `Box.corners` are."""
    edges = list(Edge)
    return [corner_name(edges[index - 1], edge, north) for index, edge in enumerate(edges)]
