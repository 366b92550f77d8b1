"""The command line: thin callers of the code the window uses."""
