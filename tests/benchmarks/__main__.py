"""All the timings: `python -m tests.benchmarks [NAME ...]`."""

import sys
from importlib import import_module

TIMINGS = (
    "survey_functions",
    "survey_widgets",
    "peers",
    "king",
    "explorer",
    "explorer_in_browser",
    "comparison",
    "copula",
    "ranking",
    "read_table",
    "lessons",
)

if __name__ == "__main__":
    for name in sys.argv[1:] or TIMINGS:
        print(f"\n# {name}", flush=True)
        import_module(f"tests.benchmarks.{name}").main()
