"""The app that leads from a file to an analysis with no code."""
