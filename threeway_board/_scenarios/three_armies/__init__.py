"""The Battle of Three Armies."""
