"""Sources of data: simulated samples and users' tables."""
