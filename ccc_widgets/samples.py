"""Seeded simulated data, for trying the widgets out and for making exercises."""

from ccc_widgets.data.simulation import (
    blood_pressures,
    method_comparison,
    replicated_comparison,
    true_concordance,
)
from ccc_widgets.data.spectrum import epr_spectrum

__all__ = [
    "blood_pressures",
    "epr_spectrum",
    "method_comparison",
    "replicated_comparison",
    "true_concordance",
]
