"""Observable data, options and appearance, with no widget library."""
