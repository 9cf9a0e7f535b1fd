"""Multipliers of a standard error for two-sided intervals."""

from scipy import special


def normal_multiplier(confidence_level: float) -> float:
    """1.959964 at 0.95."""
    return float(special.ndtri((1 + confidence_level) / 2))


def t_multiplier(confidence_level: float, df: float) -> float:
    """The same for Student's t with `df` degrees of freedom."""
    return float(special.stdtrit(df, (1 + confidence_level) / 2))
