"""Users' files and pasted text, read as people really save them."""
