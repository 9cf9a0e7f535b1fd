"""Seeded simulated data, for trying the widgets out and for making exercises."""

from ccc_widgets.data.simulation import method_comparison

__all__ = ["method_comparison"]
