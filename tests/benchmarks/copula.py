"""The copula model's speed, beside R's copula and fitdistrplus where they are installed."""

from ccc_widgets import CopulaDistribution, copula_study, fit_copula_model
from ccc_widgets.stats.copula.model import estimate_copula_model
from ccc_widgets.stats.pairs import Pairs
from tests.benchmarks.timing import best_time, peak_megabytes, r_time, show

R_FAMILIES = "list(frankCopula, claytonCopula, gumbelCopula, joeCopula, normalCopula)"

# R is spared the standard errors, the model's CCC and TDI, and in the study the marginals too.
R_SELECTION = f"""
u <- sapply(list(x, y), function(v) {{
  fits <- lapply(c("norm", "gamma", "lnorm", "weibull", "logis"), function(d) fitdist(v, d))
  best <- fits[[which.min(sapply(fits, function(fit) fit$aic))]]
  do.call(paste0("p", best$distname), c(list(v), best$estimate))
}})
for (family in c({R_FAMILIES}, tCopula))
  fitCopula(family(), u, method = "ml", estimate.variance = FALSE)
"""
R_REPLICATES = 40
R_STUDY = f"""
set.seed(1)
for (family in {R_FAMILIES}) {{
  source <- family(iTau(family(), 0.6))
  for (i in 1:{R_REPLICATES})
    try(fitCopula(family(), rCopula(100, source), method = "ml", estimate.variance = FALSE))
}}
"""


def beside_r(what, ours, theirs, goal):
    show(what, ours, unit="s")
    show("  R", theirs, unit="s")
    show("  times faster than R", theirs and theirs / ours, at_least=goal)


def main():
    source = CopulaDistribution("gumbel", 0.587)
    x, y = source.sample(200, rng=1)
    beside_r(
        "Selection with bounds and diagnostics, n = 200",
        best_time(lambda: fit_copula_model(x, y), 30),
        r_time(R_SELECTION, packages=("copula", "fitdistrplus"), repeats=8, x=x, y=y),
        4,
    )
    loop = r_time(R_STUDY, packages=("copula",))
    beside_r(
        f"Study, 5 families x 1,000 replicates, n = 100 (R: scaled from {R_REPLICATES})",
        best_time(lambda: copula_study(rng=1), 3),
        loop and loop * 1000 / R_REPLICATES,
        20,
    )
    model = fit_copula_model(x, y)
    show("Contours", best_time(model.contours), unit="s")
    show("Limits and TDI along the range", best_time(model.along_range), unit="s")
    show("True CCC and TDI of a given model", best_time(source.indices), unit="s")
    for n in (10_000, 1_000_000):
        large(*source.sample(n, rng=1))


def large(x, y):
    pairs, n = Pairs.of(x, y), len(x)
    show(f"Selection, n = {n:,}", best_time(lambda: fit_copula_model(x, y), 2), unit="s")
    show("  peak memory", peak_megabytes(lambda: estimate_copula_model(pairs)), unit="MB")
    for what, options in (("proportion", {"proportion": 0.8}), ("copula", {"copula": "frank"})):
        again = best_time(lambda options=options: estimate_copula_model(pairs, **options), 1)
        show(f"  then another {what}", again, unit="s")


if __name__ == "__main__":
    main()
