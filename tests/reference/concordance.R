# Writes concordance.json: simulated samples, and what R's packages make of them.
# Run from this folder: Rscript concordance.R
set.seed(20)
simulate <- function(n, level, error) {
  truth <- level(n)
  list(x = round(truth + error(n), 2), y = round(1 + 0.95 * truth + error(n), 2))
}
samples <- list(
  small = simulate(12, function(n) rnorm(n, 50, 10), function(n) rnorm(n, 0, 3)),
  normal = simulate(150, function(n) rnorm(n, 100, 15), function(n) rnorm(n, 0, 4)),
  skewed = simulate(60, function(n) rlnorm(n, 2, 0.6), function(n) rt(n, 2)),
  even = list(x = 1:20 + rep(c(-0.3, 0.2), 10), y = 1:20 + round(runif(20, -1, 1), 2))
)
samples$negative <- list(x = samples$skewed$x, y = -samples$skewed$y)

analyse <- function(s) {
  x <- s$x; y <- s$y
  lin <- DescTools::CCC(x, y, ci = "z-transform")
  r <- cor.test(x, y)
  mcd <- robustbase::covMcd(cbind(x, y), alpha = 0.75, nsamp = "exact")
  deltas <- c(0.5, 1, 1.25, 1.5, 2)
  list(
    x = x, y = y, lin = unname(unlist(lin$rho.c)), cb = lin$C.b,
    y_over_x_scale = lin$s.shift, y_minus_x_location = lin$l.shift,
    pearson = unname(c(r$estimate, r$conf.int)), deltas = deltas,
    king = sapply(deltas, function(d) 1 - mean(abs(x - y)^d) / mean(abs(outer(x, y, "-"))^d)),
    mcd_centre = unname(mcd$center), mcd_covariance = unname(mcd$cov),
    mcd_outliers = I(which(mcd$mcd.wt == 0) - 1)
  )
}
versions <- sapply(c("base", "DescTools", "robustbase"), function(p) format(packageVersion(p)))
jsonlite::write_json(
  list(about = "Simulated data.", versions = as.list(versions), cases = lapply(samples, analyse)),
  "concordance.json", digits = NA, auto_unbox = TRUE
)
