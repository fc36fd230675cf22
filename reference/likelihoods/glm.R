# Writes data.csv, glm.csv and glmnet.csv. Run it in this folder: Rscript glm.R
library(MASS)
library(statmod)
save <- function(table, file) write.csv(table, file, row.names = FALSE, quote = FALSE)

set.seed(2)
n <- 90
x <- round(sweep(matrix(rnorm(3 * n), n) + 0.5 * rnorm(n) + 0.6, 2, c(1, 3, 0.5), "*"), 2)
colnames(x) <- paste0("x", 1:3)
years <- round(runif(n, 0.3, 3), 2)
mu <- years * exp(drop(x %*% c(0.5, -0.15, 0)) + 0.3)
trials <- sample(1:30, n, replace = TRUE)
data <- data.frame(x, years, w = round(runif(n, 0.2, 4), 2), trials,
                   gamma = signif(rgamma(n, 2, 2 / mu), 4),
                   tweedie = signif(rgamma(n, 2 * rpois(n, sqrt(mu)), 2 / sqrt(mu)), 4),
                   count = rnbinom(n, size = 1.5, mu = 2 * mu),
                   class = rbinom(n, 1, pnorm(log(mu) - 0.6)),
                   share = rbinom(n, trials, plogis(log(mu) - 1)) / trials)
save(data, "data.csv")
data <- read.csv("data.csv")

families <- list(gamma = Gamma("log"), `tweedie:power=1.3` = tweedie(1.3, 0), `negative-binomial:size=2` = negative.binomial(2),
                 probit = binomial("probit"), binomial = binomial(), `negative-binomial` = NULL)
cases <- data.frame(loss = names(families), target = c("gamma", "tweedie", "count", "class", "share", "count"))
cases <- rbind(cbind(cases, weights = "", exposure = ""), cbind(cases, weights = "w", exposure = "years"))
cases$weights[cases$loss == "binomial"] <- "trials"
tight <- glm.control(1e-15, 200)

# Onsager reads weights that are not whole numbers as relative, which is to say that their mean is 1.
weightsOf <- function(case) switch(case$weights, w = data$w / mean(data$w), trials = data$trials, rep(1, n))
offsetOf <- function(case) if (case$exposure == "") rep(0, n) else log(data$years)

fits <- t(sapply(split(cases, seq_len(nrow(cases))), function(case) {
  y <- data[[case$target]]
  family <- families[[case$loss]]
  w <- weightsOf(case)
  o <- offsetOf(case)
  fit <- suppressWarnings(if (is.null(family)) glm.nb(y ~ x + offset(o), weights = w, control = tight)
                          else glm(y ~ x, family, weights = w, offset = o, control = tight))
  pearson <- sum(residuals(fit, "pearson")^2) / fit$df.residual
  free <- case$target %in% c("gamma", "tweedie")
  errors <- sqrt(diag(summary.glm(fit, dispersion = if (free) pearson else 1)$cov.scaled))
  signif(c(coef(fit), errors, sqrt(diag(sandwich::vcovHC(fit, "HC1"))), pearson, if (is.null(family)) fit$theta else NA), 10)
}))
colnames(fits) <- c(paste0("x", 0:3), paste0("error", 0:3), paste0("sandwich", 0:3), "dispersion", "size")
save(cbind(cases, fits), "glm.csv")

cases <- subset(cases, loss != "negative-binomial")
fits <- t(sapply(split(cases, seq_len(nrow(cases))), function(case) {
  glmnet::glmnet.control(epsnr = 1e-15, mxitnr = 1000)
  fit <- suppressWarnings(glmnet::glmnet(x, data[[case$target]], families[[case$loss]], weights = weightsOf(case),
                                         offset = offsetOf(case), alpha = 0.4, lambda = 0.05, thresh = 1e-22, maxit = 1e7))
  signif(as.vector(coef(fit)), 10)
}))
colnames(fits) <- paste0("x", 0:3)
save(cbind(cases, fits), "glmnet.csv")
