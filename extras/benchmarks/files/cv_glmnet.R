# Prints the seconds of cv.glmnet at its defaults, and its least risk. everyday.py calls it.
suppressPackageStartupMessages(library(glmnet))
arguments <- commandArgs(TRUE)
shape <- as.integer(arguments[2:3])
family <- arguments[4]
numbers <- readBin(arguments[1], "double", file.size(arguments[1]) / 8)
y <- head(numbers, shape[1])
entries <- matrix(tail(numbers, -shape[1]), ncol = 3)
x <- sparseMatrix(entries[, 1], entries[, 2], x = entries[, 3], dims = shape, index1 = FALSE)
if (3 * nrow(entries) > prod(shape)) x <- as.matrix(x)
if (family == "cox") y <- cbind(time = abs(y), status = y > 0)

set.seed(1)
seconds <- system.time(tuned <- suppressWarnings(cv.glmnet(x, y, family = family, alpha = as.numeric(arguments[5]))))[["elapsed"]]
cat(seconds, min(tuned$cvm), "\n")
