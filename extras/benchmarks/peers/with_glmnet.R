# Times glmnet or cv.glmnet. Usage: with_glmnet.R METHOD FILE; PeerRunner describes the file.
suppressPackageStartupMessages(library(glmnet))
method <- commandArgs(TRUE)[1]
exchange <- commandArgs(TRUE)[2]

input <- file(exchange, "rb")
take <- function(count) readBin(input, "double", count, endian = "big")
shape <- take(3)
lambdas <- take(shape[3])
y <- take(shape[1])
x <- matrix(take(shape[1] * shape[2]), shape[1])
close(input)
family <- if (all(abs(y) == 1)) "binomial" else "gaussian"

if (method == "glmnet") {
  # A path is compared at equal accuracy, which the default threshold is far from.
  glmnet.control(thresh = 1e-12, maxit = 1e7)
  task <- function() coef(glmnet(x, y, family, lambda = lambdas, standardize = FALSE))
} else {
  set.seed(0)
  task <- function() coef(cv.glmnet(x, y, family = family, lambda = lambdas, standardize = FALSE), s = "lambda.min")
}

times <- c()
while (length(times) < 8 && sum(times) < 6) {
  times <- c(times, system.time(models <- task())[["elapsed"]])
}
writeBin(c(min(times), as.vector(as.matrix(models))), exchange, endian = "big")
