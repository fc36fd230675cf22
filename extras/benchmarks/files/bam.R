# Prints the seconds of mgcv's bam, and then its prediction for each test row. accuracy.py calls it.
# A number of over ten values gets a smooth, and a category a random effect. bam finds no pairs by itself.
suppressPackageStartupMessages(library(mgcv))
arguments <- commandArgs(TRUE)
train <- read.csv(arguments[1], na.strings = "")
test <- read.csv(arguments[2], na.strings = "")
terms <- c()
for (name in setdiff(names(train), "y")) {
  if (is.numeric(train[[name]])) {
    middle <- mean(train[[name]], na.rm = TRUE)
    train[[name]][is.na(train[[name]])] <- middle
    test[[name]][is.na(test[[name]])] <- middle
    values <- length(unique(train[[name]]))
    term <- if (values > 10) sprintf("s(%s, bs = 'cr')", name) else name
  } else {
    train[[name]] <- factor(ifelse(is.na(train[[name]]), "(missing)", train[[name]]))
    known <- levels(train[[name]])
    cells <- ifelse(is.na(test[[name]]), "(missing)", test[[name]])
    test[[name]] <- factor(ifelse(cells %in% known, cells, names(which.max(table(train[[name]])))), known)
    values <- length(known)
    term <- if (values > 2) sprintf("s(%s, bs = 're')", name) else name
  }
  if (values > 1) terms <- c(terms, term)
}
seconds <- system.time(
  model <- suppressWarnings(bam(reformulate(terms, "y"), data = train, family = arguments[3], discrete = TRUE, nthreads = 2))
)[["elapsed"]]
cat(seconds, predict(model, test, type = "response"), "\n")
