# R's copula fits to simulated samples. Needs copula, fitdistrplus and jsonlite.
#   Rscript tests/reference/copula.R > tests/reference/copula.json
suppressMessages({library(copula); library(fitdistrplus); library(jsonlite)})
set.seed(1)

families <- list(frank = frankCopula, clayton = claytonCopula, gumbel = gumbelCopula,
                 joe = joeCopula, normal = normalCopula, student = tCopula)
marginals <- c(normal = "norm", gamma = "gamma", lognormal = "lnorm", weibull = "weibull",
               logistic = "logis")
with_tau <- function(family, tau) {
  make <- families[[family]]
  make(if (family %in% c("frank", "joe")) iTau(make(), tau, tol = 1e-12) else iTau(make(), tau))
}
summary_of <- function(parameters, loglik, n) {
  k <- length(parameters)
  list(parameters = parameters, loglik = loglik, aic = 2 * k - 2 * loglik,
       bic = log(n) * k - 2 * loglik)
}

fit_marginals <- function(values) lapply(marginals, function(name) {
  fit <- fitdist(values, name, control = list(reltol = 1e-15, maxit = 5000))
  c(summary_of(as.list(fit$estimate), fit$loglik, length(values)), ad = gofstat(fit)$ad[[1]])
})

fit_one <- function(family, u) {
  if (family == "student") {
    loglik <- function(p) sum(dCopula(u, tCopula(tanh(p[1]), df = exp(p[2])), log = TRUE))
    fit <- optim(c(1, 1.5), loglik, control = list(fnscale = -1, reltol = 1e-14))
    return(summary_of(list(tanh(fit$par[1]), exp(fit$par[2])), fit$value, nrow(u)))
  }
  range <- switch(family, normal = c(0, 0.999), gumbel = , joe = c(1.01, 30), c(0.01, 40))
  loglik <- function(p) sum(dCopula(u, families[[family]](p), log = TRUE))
  fit <- optimize(loglik, range, maximum = TRUE, tol = 1e-10)
  summary_of(list(fit$maximum), fit$objective, nrow(u))
}

analyse <- function(family, tau, quantile_x, quantile_y, n = 60) {
  u <- rCopula(n, with_tau(family, tau))
  x <- signif(quantile_x(u[, 1]), 4)
  y <- signif(quantile_y(u[, 2]), 4)
  fits <- lapply(list(x, y), fit_marginals)
  best <- sapply(fits, function(fit) names(which.min(sapply(fit, `[[`, "aic"))))
  u <- sapply(1:2, function(i) do.call(paste0("p", marginals[[best[i]]]),
                                       c(list(list(x, y)[[i]]), fits[[i]][[best[i]]]$parameters)))
  copulas <- sapply(names(families), fit_one, u, simplify = FALSE)
  level <- (x + y) / 2
  squares <- resid(lm(I(x - y) ~ level))^2
  list(id = family, values_x = x, values_y = y, marginals_x = fits[[1]], marginals_y = fits[[2]],
       best_marginal_x = best[1], best_marginal_y = best[2], copulas = copulas,
       best_copula = names(which.min(sapply(copulas, `[[`, "aic"))),
       screening = list(
         kendall_tau = cor(x, y, method = "kendall"), spearman_rho = cor(x, y, method = "spearman"),
         bartlett_p = bartlett.test(list(x, y))$p.value,
         spread_p = pchisq(n * summary(lm(squares ~ level))$r.squared, 1, lower.tail = FALSE)))
}

points <- rbind(c(0.3, 0.6), c(0.9, 0.95), c(0.02, 0.05), c(0.01, 0.9), c(0.5, 0.5))
density_of <- function(family, tau) {
  copula <- with_tau(family, tau)
  list(family = family, kendall_tau = tau, parameters = as.list(copula@parameters),
       log_density = dCopula(points, copula, log = TRUE))
}

cat(toJSON(list(
  peers = paste("copula", packageVersion("copula"), "fitdistrplus", packageVersion("fitdistrplus")),
  cases = list(
    analyse("clayton", 0.7, function(u) qgamma(u, 2, 0.5), function(u) qweibull(u, 1.5, 4)),
    analyse("joe", 0.6, function(u) qlnorm(u, 1, 0.6), function(u) qlnorm(u, 1.1, 0.5)),
    analyse("student", 0.8, function(u) qlogis(u, 20, 2), function(u) qnorm(u, 21, 3))),
  density_points = points,
  densities = unname(c(Map(density_of, rep(names(families), each = 2), c(0.3, 0.9)),
                       Map(density_of, c("frank", "normal", "student"), -0.6)))
), auto_unbox = TRUE, digits = 12), "\n")
