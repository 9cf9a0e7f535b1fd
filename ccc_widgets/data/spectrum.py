"""A simulated EPR spectrum, with candidate fits that are wrong in known ways."""

import math

import numpy as np
import pandas as pd

from ccc_widgets.data.simulation import simulated
from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.options import Seed, generator_of

_POINTS = 2001
_CENTRE, _SWEEP = 3480.0, 70.0
_NITROGEN, _PROTON, _WIDTH = 14.0, 4.2, 1.5
_NOISE, _LAG_ONE = 0.04, 0.8


def epr_spectrum(*, rng: Seed = 0) -> pd.DataFrame:
    """A simulated first-derivative EPR spectrum of a radical, and six candidate fits.

    The radical has one nitrogen-14 nucleus (14 G) and two equal protons (4.2 G), which give nine
    Lorentzian lines 1.5 G wide from peak to peak. `field_G` is the axis. `experiment` is the true
    curve, whose tallest peak is about 1, plus serially correlated noise such as a spectrometer's
    time constant leaves. The other columns are the fits.
    """
    field = np.linspace(_CENTRE - _SWEEP / 2, _CENTRE + _SWEEP / 2, _POINTS)
    true = _lines(field)
    return simulated(
        {
            "field_G": field,
            "experiment": true + _NOISE * _filtered_noise(generator_of(rng)),
            "true parameters": true,
            "lines 1% too wide": _lines(field, width=1.01 * _WIDTH),
            "lines 30% too wide": _lines(field, width=1.3 * _WIDTH),
            "coupling 2% too large": _lines(field, nitrogen=1.02 * _NITROGEN),
            "amplitude 25% too high": 1.25 * true,
            "sloping baseline": true + 0.3 * (field - _CENTRE) / _SWEEP,
        }
    )


def _lines(field: Floats, *, nitrogen: float = _NITROGEN, width: float = _WIDTH) -> Floats:
    """The derivative of Lorentzian lines whose peak heights do not depend on their width."""
    steps = np.array([-1, 0, 1])
    centres = _CENTRE + np.add.outer(nitrogen * steps, _PROTON * steps).ravel()
    heights = np.tile([0.5, 1, 0.5], 3)
    u = (field[:, None] - centres) / (width / 2)
    curve: Floats = (-16 * u / (3 + u * u) ** 2) @ heights
    return curve


def _filtered_noise(rng: np.random.Generator) -> Floats:
    """White noise after an exponential filter, with a variance of 1."""
    response = math.sqrt(1 - _LAG_ONE**2) * _LAG_ONE ** np.arange(100)
    return np.convolve(rng.normal(size=_POINTS + len(response) - 1), response, "valid")
