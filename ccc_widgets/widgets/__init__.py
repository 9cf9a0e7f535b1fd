"""Layout, controls and links."""
