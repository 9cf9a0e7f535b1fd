"""The scales, models and curves behind `bland_altman`."""
