"""The actions that every scenario has."""
