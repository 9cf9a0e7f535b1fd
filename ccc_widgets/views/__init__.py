"""Pure functions from a state to the scenes and tables that describe it."""
