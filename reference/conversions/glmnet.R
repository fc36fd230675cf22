# Writes data.csv, glmnet.csv and cv-glmnet.csv. Run it in this folder: Rscript glmnet.R
library(glmnet)
save <- function(table, file) write.csv(table, file, row.names = FALSE, quote = FALSE)

# The columns are off centre and on different scales, and the weights do not sum to n.
set.seed(1)
n <- 80
z <- matrix(rnorm(4 * n), n) + 0.5 * rnorm(n)
x <- round(sweep(z + 0.6, 2, c(1, 3, 0.5, 2), "*"), 2)
colnames(x) <- paste0("x", 1:4)
o <- round(rnorm(n, 0.3, 0.6), 2)
w <- c(0, round(runif(n - 1, 0.2, 4), 2))
link <- drop(z %*% c(0.7, -0.5, 0.3, 0)) + o
data <- data.frame(x, o, w, fold = rep_len(1:5, n), gaussian = round(3 * link + 4 + 2 * rnorm(n), 2),
                   binomial = rbinom(n, 1, plogis(2 * link)), poisson = rpois(n, exp(link)))
save(data, "data.csv")

both <- c(FALSE, TRUE)
families <- c("gaussian", "binomial", "poisson")
cases <- expand.grid(family = families, alpha = c(0, 0.3, 1), lambda = 0.08, intercept = both, standardize = both,
                     weights = both, offset = both, factor = both, stringsAsFactors = FALSE)
cases <- subset(cases, alpha == 0.3 | (family == "gaussian" & standardize & !factor))
fits <- t(sapply(split(cases, seq_len(nrow(cases))), function(case) with(case, {
  fit <- glmnet(x, data[[family]], family, weights = if (weights) w, offset = if (offset) o, alpha = alpha,
                lambda = lambda, intercept = intercept, standardize = standardize,
                penalty.factor = c(!factor, 1, 1, 1), thresh = 1e-22, maxit = 1e7)
  signif(as.vector(coef(fit)), 10)
})))
colnames(fits) <- c("x0", colnames(x))
save(cbind(cases, fits), "glmnet.csv")

cases <- expand.grid(family = families, weights = both, offset = both, stringsAsFactors = FALSE)
chosen <- t(sapply(split(cases, seq_len(nrow(cases))), function(case) with(case, {
  cv <- cv.glmnet(x, data[[family]], weights = if (weights) w, offset = if (offset) o, family = family,
                  lambda = 10^seq(0, -3, length.out = 31), foldid = data$fold, thresh = 1e-20, maxit = 1e7)
  signif(c(min = cv$lambda.min, `1se` = cv$lambda.1se), 10)
})))
save(cbind(cases, chosen), "cv-glmnet.csv")
