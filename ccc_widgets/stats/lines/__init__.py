"""The estimators behind `fit_line`."""
