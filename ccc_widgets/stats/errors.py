"""The two ways in which a statistic can fail."""


class DataError(ValueError):
    """The input is not valid. The message names the argument, what arrived and the remedy."""


class NotEstimable(ValueError):
    """The input is valid, but the statistic does not exist for it."""
