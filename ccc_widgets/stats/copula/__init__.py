"""The copula agreement model and its simulation study.

The numerical modules work on batches: data have a row per replicate, and each parameter is a
column of shape (replicates, 1). A single fit is a batch of one. They let NaN stand for a failed
replicate, so their callers silence NumPy's floating-point warnings.
"""
