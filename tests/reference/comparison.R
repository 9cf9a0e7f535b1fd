# Simulates samples and records R's results on them, for test_simulated_comparison.py:
#   Rscript tests/reference/comparison.R > tests/reference/comparison.json
suppressMessages({ library(mcr); library(nlme); library(jsonlite) })
set.seed(1)

line_of <- function(x, y, ...) {
  capture.output(fit <- mcreg(x, y, ...))
  keep <- c("EST", "LCI", "UCI")
  list(intercept = unname(fit@para[1, keep]), slope = unname(fit@para[2, keep]))
}

independent <- function(n, cv) {
  level <- runif(n, 100, 2000)
  x <- round(level * exp(rnorm(n, 0, cv)))
  y <- round((20 + 1.05 * level) * exp(rnorm(n, 0, cv)))
  ols <- lm(y ~ x)
  d <- x - y
  long <- data.frame(v = c(x, y), row = factor(rep(1:n, 2)), method = gl(2, n))
  ms <- anova(lm(v ~ row + method, long))[["Mean Sq"]]
  list(
    x = x, y = y,
    ols = list(intercept = unname(c(coef(ols)[1], confint(ols)[1, ])),
               slope = unname(c(coef(ols)[2], confint(ols)[2, ]))),
    band = unname(predict(ols, data.frame(x = c(0, 500, 3000)), interval = "confidence")),
    deming = line_of(x, y, method.reg = "Deming", error.ratio = 2, method.ci = "jackknife"),
    weighted_deming = line_of(x, y, method.reg = "WDeming", error.ratio = 2,
                              method.ci = "jackknife", threshold = 1e-12, iter.max = 1000),
    passing_bablok = line_of(x, y, method.reg = "PaBa", method.ci = "analytical",
                             slope.measure = "tangent"),
    bias = c(mean(d), t.test(d)$conf.int),
    upper = mean(d) + sd(d) * c(qnorm(0.975), suppressWarnings(
      qt(c(0.025, 0.975), n - 1, qnorm(0.975) * sqrt(n))) / sqrt(n)),
    tdi = sd(d) * sqrt(qchisq(0.9, 1, (mean(d) / sd(d))^2)),
    icc = (ms[1] - ms[3]) / (ms[1] + ms[3] + 2 * (ms[2] - ms[3]) / n)
  )
}

replicated <- function(k, interaction) {
  subject <- rep(1:k, sample(1:5, k, replace = TRUE))
  n <- length(subject)
  level <- rnorm(k, 50, 10)[subject] + rnorm(n, 0, 2)
  x <- round(level + rnorm(k, 0, interaction)[subject] + rnorm(n, 3, 2), 1)
  y <- round(level + rnorm(k, 0, interaction)[subject] + rnorm(n, 0, 2), 1)
  long <- data.frame(v = c(x, y), s = factor(subject), method = gl(2, n), occasion = factor(1:n))
  ccc <- function(random, shared) {
    fit <- lme(v ~ method, long, random = random)
    v <- suppressWarnings(as.numeric(VarCorr(fit)[, "Variance"]))
    v <- v[!is.na(v)]
    method <- max(fixef(fit)[2]^2 - vcov(fit)[2, 2], 0) / 2
    shared(v)[1] / (shared(v)[2] + method)
  }
  by_subject <- pdBlocked(list(pdIdent(~1), pdIdent(~ method - 1)))
  list(
    x = x, y = y, subject = subject,
    constant = ccc(list(s = by_subject), function(v) c(v[1], sum(v[-2]))),
    varying = ccc(list(s = by_subject, occasion = ~1), function(v) c(v[1] + v[4], sum(v[-2])))
  )
}

cat(toJSON(list(
  made_with = paste(R.version.string, "and mcr", packageVersion("mcr")),
  independent = list(independent(12, 0.05), independent(41, 0.3), independent(180, 0.1)),
  replicated = list(replicated(15, 3), replicated(12, 0), replicated(8, 0))
), digits = NA, auto_unbox = TRUE), "\n")
