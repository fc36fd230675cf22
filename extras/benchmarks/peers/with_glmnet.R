# Times glmnet or cv.glmnet, by the protocol that Assignment.java describes.
suppressPackageStartupMessages(library(glmnet))
arguments <- commandArgs(TRUE)
method <- arguments[1]
if (method == "idle") quit()
folder <- arguments[2]
tolerance <- as.numeric(arguments[3])
seconds <- as.numeric(arguments[4])
seed <- as.integer(arguments[5])

take <- function(input, count) readBin(input, "double", count, endian = "little")
put <- function(output, values) writeBin(as.double(values), output, endian = "little")

lambdas <- take(file.path(folder, "numbers"), 1000)
input <- file(file.path(folder, "training"), "rb")
shape <- take(input, 3)
sparse <- shape[3] == 1
y <- take(input, shape[1])
if (sparse) {
  starts <- as.integer(cumsum(c(0, take(input, shape[2]))))
  rows <- as.integer(take(input, max(starts)))
  x <- new("dgCMatrix", p = starts, i = rows, x = take(input, max(starts)), Dim = as.integer(shape[1:2]))
} else {
  x <- take(input, shape[1] * shape[2])
  dim(x) <- shape[1:2]
}
close(input)
family <- if (all(abs(y) == 1)) "binomial" else "gaussian"

# Dense columns come standardised, so glmnet is spared that work.
if (method != "cv.glmnet") {
  glmnet.control(thresh = tolerance, maxit = 1e8)
  task <- function() coef(glmnet(x, y, family, lambda = lambdas, standardize = sparse && method != "unscaled"))
} else {
  task <- function() {
    set.seed(seed)
    coef(cv.glmnet(x, y, family = family, lambda = lambdas, standardize = sparse), s = "lambda.min")
  }
}

invisible(file.create(file.path(folder, "started")))
times <- c()
repeat {
  times <- c(times, system.time(models <- task())[["elapsed"]])
  if (length(times) == 20 || sum(times) >= seconds) break
}
output <- file(file.path(folder, "answer"), "wb")
put(output, c(min(times), NaN))
for (k in seq_len(ncol(models))) put(output, models[, k])
close(output)
