"""Sums of powers of distances, for any power from 0.5 to 2, without listing every distance."""
