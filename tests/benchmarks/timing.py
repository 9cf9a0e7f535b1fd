"""What the benchmarks share: a clock, a memory gauge, a bridge to R and a line of output."""

import os
import shutil
import subprocess
import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np

RSCRIPT = os.environ.get("RSCRIPT") or shutil.which("Rscript")


def best_time(job, repeats=5):
    """Seconds for the quickest of several runs, which is the one least disturbed."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def sort_time(x, y):
    """The yardstick for large inputs: `np.sort` on both arrays."""
    return best_time(lambda: (np.sort(x), np.sort(y)))


def peak_megabytes(job):
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def r_time(code, *, packages=(), repeats=3, **arrays):
    """Seconds for the quickest run of R code on the named vectors, or None if it cannot run."""
    if RSCRIPT is None:
        return None
    with tempfile.TemporaryDirectory() as folder:
        lines = [f"suppressMessages(library({package}))" for package in packages]
        for name, values in arrays.items():
            np.asarray(values, dtype=float).tofile(Path(folder, name))
            lines.append(f'{name} <- readBin("{name}", "double", {np.size(values)})')
        lines.append(
            f"cat('\\n', min(replicate({repeats}, {{ .start <- Sys.time(); {code}; "
            "as.numeric(Sys.time() - .start, units = 'secs') })))"
        )
        Path(folder, "job.R").write_text("\n".join(lines))
        done = subprocess.run([RSCRIPT, "job.R"], cwd=folder, capture_output=True, text=True)
    return float(done.stdout.split()[-1]) if done.returncode == 0 else None


def show(what, measured, *, at_most=None, at_least=None, unit="×"):
    """Print one figure beside its goal."""
    if measured is None:
        print(f"{what:<72} not measured: the peer is not installed")
        return
    goal = ""
    if at_most is not None:
        goal = f"goal ≤ {at_most:g}: {'met' if measured <= at_most else 'MISSED'}"
    if at_least is not None:
        goal = f"goal ≥ {at_least:g}: {'met' if measured >= at_least else 'MISSED'}"
    print(f"{what:<72} {measured:>10.3g} {unit:<3} {goal}", flush=True)
