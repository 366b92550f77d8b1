"""How values are written down, in saved games and in actions.

These keys and defaults are the file format, so they stand apart from the model, whose fields may be renamed freely.
"""
