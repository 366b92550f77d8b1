"""Phones, at the window's end."""
