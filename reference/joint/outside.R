# Writes data.csv and outside.csv. Run it in this folder: Rscript outside.R
library(glmnet)
library(survival)
library(nnet)

set.seed(3)
n <- 120
x <- round(sweep(matrix(rnorm(4 * n), n) + 0.4 * rnorm(n) + 1, 2, c(1, 3, 0.5, 1), "*"), 2)
colnames(x) <- paste0("x", 1:4)
z <- scale(x) %*% cbind(c(0.8, -0.5, 0, 0), c(-0.4, 0, 0.7, 0))
data <- data.frame(x, w = round(runif(n, 0.2, 4), 2), o = round(rnorm(n, 0, 0.3), 2), site = sample(c("north", "south"), n, TRUE),
                   time = ceiling(8 * rexp(n, exp(z[, 1]))), event = rbinom(n, 1, 0.75),
                   class = apply(cbind(1, exp(z)), 1, function(odds) sample(c("a", "b", "c"), 1, prob = odds)),
                   u = round(5 + 2 * z[, 1] + rnorm(n), 2), v = round(30 * z[, 2] + 20 * rnorm(n), 2))
write.csv(data, "data.csv", row.names = FALSE, quote = FALSE)
data$w <- data$w / mean(data$w) # Onsager reads weights as relative.

# Each row is the flags of a fit, a place in its JSON or else in that of predict, and the value there.
rows <- NULL
put <- function(flags, place, values) rows <<- rbind(rows, data.frame(flags, pointer = paste0(place, names(values)), value = unname(values)))
linear <- function(flags, values, output = "", errors = "") {
  put(flags, paste0(output, errors, "/intercept"), unname(values[1]))
  put(flags, paste0(output, errors, "/coefficients/"), setNames(values[-1], colnames(x)))
}
inputs <- "x1 + x2 + x3 + x4"

for (ties in c("efron", "breslow")) {
  flags <- paste0("--target time --event event --strata site --weights w --offset o --penalty none --errors classical --loss cox:ties=", ties)
  fit <- coxph(as.formula(paste("Surv(time, event) ~ strata(site) + offset(o) +", inputs)), data, weights = w, ties = ties,
               robust = FALSE, eps = 1e-12, toler.chol = 1e-13)
  put(flags, "/coefficients/", coef(fit))
  put(flags, "/standardErrors/coefficients/", sqrt(diag(vcov(fit))))
  put(flags, "/concordance", unname(fit$concordance["concordance"]))
  for (row in 1:3) put(flags, paste0("/", row - 1, "/survival/"), setNames(summary(survfit(fit, data[row, ]), times = c(3, 10.5))$surv, 0:1))
}

flags <- "--target class --loss multinomial --weights w --penalty none --errors classical"
fit <- multinom(as.formula(paste("class ~", inputs)), data, weights = w, reltol = 1e-16, maxit = 2000, trace = FALSE, Hess = TRUE)
for (label in c("b", "c")) {
  linear(flags, coef(fit)[label, ], paste0("/outputs/", label))
  linear(flags, summary(fit)$standard.errors[label, ], paste0("/outputs/", label), "/standardErrors")
}
put(flags, "/0/probabilities/", fitted(fit)[1, ])

flags <- "--target u --target v --weights w --offset o --penalty none --errors classical"
for (target in c("u", "v")) {
  table <- coef(summary(lm(as.formula(paste(target, "~ offset(o) +", inputs)), data, weights = w)))
  linear(flags, table[, 1], paste0("/outputs/", target))
  linear(flags, table[, 2], paste0("/outputs/", target), "/standardErrors")
}

glmnet.control(fdev = 0, mxitnr = 500, epsnr = 1e-13)
net <- function(y, ...) glmnet(x, y, weights = data$w, thresh = 1e-20, maxit = 1e8, ...)
several <- function(flags, fit) for (label in names(coef(fit))) linear(flags, coef(fit)[[label]][, 1], paste0("/outputs/", label))
# glmnet's group norm lacks the root of the group's size.
several("--target class --loss multinomial --weights w --lambda 0.03", net(data$class, family = "multinomial", lambda = 0.03))
several("--target class --loss multinomial --weights w --lambda 0.03 --penalty group-lasso",
        net(data$class, family = "multinomial", type.multinomial = "grouped", lambda = 0.03 * sqrt(3)))
several("--target u --target v --weights w --lambda 1.5 --penalty group-lasso",
        net(as.matrix(data[c("u", "v")]), family = "mgaussian", lambda = 1.5 * sqrt(2)))
put("--target time --event event --loss cox:ties=breslow --weights w --lambda 0.04 --upper x1=0.4", "/coefficients/",
    coef(net(Surv(data$time, data$event), family = "cox", cox.ties = "breslow", lambda = 0.04, upper.limits = c(0.4, Inf, Inf, Inf)))[, 1])
# glmnet scales its penalty factors to a mean of 1, as these are.
linear("--target event --loss logistic --weights w --lambda 0.01 --penalty-factor x1=0.25,x2=1.75 --lower -0.1",
       coef(net(data$event, family = "binomial", lambda = 0.01, penalty.factor = c(0.25, 1.75, 1, 1), lower.limits = -0.1))[, 1])
penalized <- coef(net(data$u, lambda = 0.3))[, 1]
refit <- replace(penalized, penalized != 0, coef(lm(data$u ~ x[, penalized[-1] != 0], weights = data$w)))
linear("--target u --weights w --lambda 0.3 --gamma 0.25", 0.25 * penalized + 0.75 * refit)
writeLines(c("flags,pointer,value", sprintf("\"%s\",%s,%.10g", rows$flags, rows$pointer, rows$value)), "outside.csv")
