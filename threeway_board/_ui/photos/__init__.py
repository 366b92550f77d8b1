"""Photographs in the window. Nothing here is imported until there is one."""
