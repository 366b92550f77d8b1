"""What The Battle of Three Armies adds to the window."""
