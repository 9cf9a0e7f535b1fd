"""The explorer, and a file for each of its parts."""
