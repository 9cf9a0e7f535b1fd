"""Drawing of scenes and tables. Nothing here knows any statistics."""
