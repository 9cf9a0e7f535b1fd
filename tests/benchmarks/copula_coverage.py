"""How often the copula model's bounds on CCC and TDI hold together. It takes a few minutes."""

import numpy as np

from ccc_widgets import CopulaDistribution, copula_study, fit_copula_model
from ccc_widgets.stats.copula.joint import COPULAS

SIZES = (30, 200)


def known_families(title, replicates, **options):
    study = copula_study(replicates=replicates, rng=2017, **options)
    rows = study.to_frame().query("parameter == 'bounds'")
    table = 100 * rows.pivot(index="family", columns=["n", "tau"], values="coverage")
    print(f"\n{title}: {replicates:,} replicates, {study.n_dropped} failed fits in all")
    print(table.sort_index(axis=1).round(1).to_string(), flush=True)


def chosen_families(replicates=500):
    print(f"\nAll three families chosen by AIC, tau 0.6: {replicates} replicates")
    rng = np.random.default_rng(2017)
    for family in COPULAS:
        source = CopulaDistribution(family, 0.6)
        ccc, tdi = source.ccc, source.tdi()
        for n in SIZES:
            models = (fit_copula_model(*source.sample(n, rng=rng)) for _ in range(replicates))
            outcomes = [(m.ccc.low <= ccc and tdi <= m.tdi.high, m.poor_fit) for m in models]
            covered, flagged = 100 * np.mean(outcomes, axis=0)
            print(f"{family:<8} n = {n:<4} {covered:.1f}; called poor: {flagged:.1f}", flush=True)


def main():
    print("Joint coverage in percent. Goals: 93 to 97 at n = 200, and at least 92 at n = 30.")
    known_families("Known families", 2000, families=COPULAS, taus=(0.3, 0.6, 0.9), sizes=SIZES)
    known_families("Extreme dependence", 500, families=COPULAS, taus=0.99, sizes=SIZES)
    known_families("Very few pairs", 1000, families=COPULAS, sizes=10)
    known_families("Normal copula fitted", 1000, families=COPULAS, fitted="normal", sizes=SIZES)
    chosen_families()


if __name__ == "__main__":
    main()
