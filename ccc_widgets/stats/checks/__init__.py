"""Checks of what the limits of agreement and the fitted lines assume, in plain words."""
