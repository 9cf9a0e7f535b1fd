"""Our value beside the peer's, for each method-comparison case that R has computed.

Each function takes a case and yields (statistic, ours, theirs). Where a peer follows another
convention, our result is converted by the formula that the statistic's name gives.
"""

import math

import numpy as np

import ccc_widgets as cw
from tests.reference import published

COMPARISONS = []


def compares(file, *prefixes):
    def register(function):
        COMPARISONS.append((file, prefixes, function))
        return function

    return register


def method_of(case):
    return case["id"].partition("/")[2]


def ends(name, estimate, theirs, convert=float):
    yield f"{name}, low", convert(estimate.low), theirs[0]
    yield f"{name}, high", convert(estimate.high), theirs[1]


def subject_of(case):
    return published.rows_of(case)[case["subject"]]


def as_simplyagree_sees(case):
    """The pairs, and a remark if they had to be changed to follow SimplyAgree.

    It counts a degree of freedom within a subject that has one pair; R's `anova` and we do not.
    """
    rows = columns_of(case)
    groups = rows.groupby(subject_of(case))
    df, singles = len(rows) - groups.ngroups, (groups.size() == 1).sum()
    if singles:
        means = groups.transform("mean")
        rows = means + (rows - means) * math.sqrt(df / (df + singles))
    return (
        rows[case["x"]],
        rows[case["y"]],
        f", variance within over {df + singles}" * bool(singles),
    )


def remarked(rows, remark):
    return ((name + remark, ours, theirs) for name, ours, theirs in rows)


def columns_of(case):
    return published.rows_of(case)[case.get("columns") or [case["x"], case["y"]]]


def limit_intervals(ours, theirs):
    yield from ends("lower limit", ours.lower, theirs["lower_loa_ci"])
    yield from ends("upper limit", ours.upper, theirs["upper_loa_ci"])


def limits(ours, theirs):
    yield "bias", ours.bias.value, theirs["bias"]
    yield "lower limit", ours.lower.value, theirs["loa"][0]
    yield "upper limit", ours.upper.value, theirs["loa"][1]


@compares("bland_altman.json", "exact_each_limit")
def exact_limits(case):
    yield from limit_intervals(cw.bland_altman(*published.pairs_of(case)), case["results"])


@compares("bland_altman.json", "approximate_two_sided")
def approximate_limits(case):
    ours = cw.bland_altman(*published.pairs_of(case), interval="approximate")
    yield from limits(ours, case["results"])
    yield from ends("bias", ours.bias, case["results"]["bias_ci"])
    yield from limit_intervals(ours, case["results"])


@compares("bland_altman.json", "mover_alpha", "blandaltman_alpha", "log_mover")
def outer_bounds(case):
    method, theirs = method_of(case), case["results"]
    scale, convert = ("ratio", math.log) if method == "log_mover" else ("absolute", float)
    ours = cw.bland_altman(
        *published.pairs_of(case),
        scale=scale,
        interval="mover" if "mover" in method else "approximate",
        confidence_level=1 - 2 * case["params"]["one_sided_alpha"],
    )
    yield "lower limit, low", convert(ours.lower.low), theirs["lower_loa_outer_bound"]
    yield "upper limit, high", convert(ours.upper.high), theirs["upper_loa_outer_bound"]


@compares("bland_altman.json", "percent", "log_classic")
def other_scales(case):
    scale, convert = ("percent", float) if method_of(case) == "percent" else ("ratio", math.log)
    ours, theirs = cw.bland_altman(*published.pairs_of(case), scale=scale), case["results"]
    yield "bias", convert(ours.bias.value), theirs["bias"]
    yield "SD", ours.sd, theirs["sd"]
    yield from ends("bias", ours.bias, theirs["bias_ci"], convert)


@compares("bland_altman.json", "regression_MethComp")
def regression_limits(case):
    ours = cw.bland_altman(*published.pairs_of(case), limits="regression")
    for entry in ours.equations:
        yield entry.label, entry.value.value, case["results"][entry.key.removeprefix("bias_")]


@compares("bland_altman.json", "nonparametric_quantile")
def percentile_limits(case):
    ours = cw.bland_altman(*published.pairs_of(case), limits="percentile")
    lower, bias, upper = case["results"]["type7"]
    yield from limits(ours, {"bias": bias, "loa": (lower, upper)})


@compares("tdi_cp.json", "TDIagree")
def total_deviation(case):
    x, y, p, theirs = *published.pairs_of(case), case["params"]["p"], case["results"]
    yield "TDI", cw.tdi(x, y, p).value, theirs["escaramis_reml"]["tdi"]
    empirical = cw.tdi(x, y, p, method="empirical")
    yield "empirical TDI", empirical.value, theirs["nonparametric"]["tdi"]


@compares("tdi_cp.json", "MethComp")
def normal_total_deviation(case):
    ours = cw.tdi(*published.pairs_of(case), case["params"]["p"])
    yield "TDI", ours.value, case["results"]["tdi_normal"]


@compares("tdi_cp.json", "Agreement")
def lins_total_deviation(case):
    (x, y), params, theirs = published.pairs_of(case), case["params"], case["results"]
    if "proportional" in case["id"]:
        ours = cw.tdi(x, y, params["p"], method="lin", scale="ratio")
        yield "Lin's TDI, 100 (factor − 1)", 100 * (ours.value - 1), theirs["tdi_percent"]
        yield "its bound", 100 * (ours.high - 1), theirs["tdi_percent_upper"]
        return
    ours = cw.tdi(x, y, params["p"], method="lin")
    yield "Lin's TDI", ours.value, theirs["tdi"]
    yield "its bound", ours.high, theirs["tdi_upper"]
    d = (x - y).dropna()
    wider = d.mean() + (d - d.mean()) * math.sqrt((len(d) - 1) / (len(d) - 3))
    ours = cw.coverage_probability(wider, 0 * wider, params["tolerance"])
    yield "CP, variance over n − 3", ours.value, theirs["cp"]


def line_values(ours, theirs, level=None):
    for name in ("slope", "intercept"):
        if name in theirs:
            yield name, getattr(ours, name).value, theirs[name]
            yield from ends(name, getattr(ours, name), theirs[f"{name}_ci"])
    if level is not None:
        yield f"bias at {level:g}", ours.bias_at(level).value, theirs["bias_at_level"]
        if theirs["bias_ci"][0] is not None:
            yield from ends(f"bias at {level:g}", ours.bias_at(level), theirs["bias_ci"])


@compares(
    "regression.json",
    "ols",
    "weighted_deming",
    *(f"deming_{ratio}_jackknife" for ratio in (1, 4, 0.25)),
)
def lines(case):
    method, params = method_of(case).rsplit("_", 2)[0], case["params"]
    ratio = params.get("var_x_over_var_y", 1)
    ours = cw.fit_line(*published.pairs_of(case), method=method, error_ratio=ratio)
    yield from line_values(ours, case["results"], params["level"])


@compares("regression.json", *(f"passing_bablok_{v}" for v in ("tangent", "integer", "shifted")))
def passing_bablok(case):
    ours = cw.fit_line(*published.pairs_of(case), method="passing_bablok", classic_intercept=True)
    yield from line_values(ours, case["results"], (case.get("params") or {}).get("level"))


@compares("icc.json", "irr")
def intraclass(case):
    ours = cw.icc(columns_of(case), kind=method_of(case).removeprefix("irr_"))
    yield case["results"]["form"], ours.value, case["results"]["icc"]
    yield from ends("ICC", ours, case["results"]["ci"])


@compares("overall_ccc.json", "epiR")
def overall(case):
    ours = cw.overall_ccc(columns_of(case), ddof=1)
    yield "overall CCC, ddof=1", ours.value, case["results"]["occc"]


@compares("repeated_limits.json", "agree_reps", "agree_nest")
def repeated_limits(case):
    true_value = "constant" if "reps" in case["id"] else "varying"
    x, y, remark = as_simplyagree_sees(case)
    ours = cw.bland_altman(x, y, subject=subject_of(case), true_value=true_value)
    yield from remarked(limits(ours, case["results"]), remark)
    yield from remarked(limit_intervals(ours, case["results"]), remark)


@compares("repeated_limits.json", "reps_mover_alpha_0.05")
def repeatability(case):
    x, y, remark, theirs = *as_simplyagree_sees(case), case["results"]
    options = {"subject": subject_of(case), "true_value": "constant"}
    yield from ends("bias", cw.bland_altman(x, y, **options).bias, theirs["bias_ci"])
    ours = cw.replicate_agreement(x, y, **options)
    yield f"error variance of x{remark}", ours.within_sd_x.value**2, theirs["within_variance_x"]
    yield f"error variance of y{remark}", ours.within_sd_y.value**2, theirs["within_variance_y"]


@compares("repeated_ccc.json", "vc_interaction")
def components(case):
    x, y = published.pairs_of(case)
    ours = cw.replicate_agreement(x, y, subject=subject_of(case), true_value="constant")
    yield "CCC from variance components", ours.ccc.value, case["results"]["ccc"]


def all_cases():
    """Each case that we offer a method for, with its comparison."""
    for file, prefixes, function in COMPARISONS:
        cases = [
            case
            for case in published.reference(file)["cases"]
            if "results" in case and method_of(case).startswith(prefixes)
        ]
        assert cases, f"{file} has no case that starts with {prefixes}"
        # On decimal data mcr misses slopes of -1; its result on whole numbers is the right one.
        replaced = {
            c["id"].replace("integer_scaled", "tangent") for c in cases if "integer" in c["id"]
        }
        yield from ((case, function) for case in cases if case["id"] not in replaced)


def agrees(case, ours, theirs):
    return bool(np.isclose(ours, theirs, rtol=case["rtol"], atol=1e-11))
