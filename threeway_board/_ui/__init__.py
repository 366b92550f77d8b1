"""The window. The only part that imports Qt."""

import builtins

import PySide6  # noqa: F401

# To serve `from __feature__ import`, which nothing here uses, PySide reads the source of every later module.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
