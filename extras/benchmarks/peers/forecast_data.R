# Usage: Rscript forecast_data.R FOLDER
# Writes eleven public tables for `run forecast`, each named NAME-ROWS.csv: numbers only, with the label last.
# It needs the packages mlbench, kernlab and ISLR.
folder <- commandArgs(trailingOnly = TRUE)[1]
dir.create(folder, showWarnings = FALSE)

save_table <- function(name, rows, table, label, leave_out) {
  complete <- complete.cases(table)
  inputs <- model.matrix(~ . - 1, table[complete, setdiff(names(table), leave_out)])
  file <- file.path(folder, paste0(name, "-", rows, ".csv"))
  write.csv(data.frame(inputs, y = as.numeric(label[complete])), file, row.names = FALSE)
}

data(Satellite, LetterRecognition, BostonHousing, Vehicle, package = "mlbench")
data(spam, income, package = "kernlab")
data(College, Wage, OJ, Caravan, package = "ISLR")
spam[1:57] <- log(spam[1:57] + 0.1)
income[] <- lapply(income, factor, ordered = FALSE)

save_table("spam", 200, spam, spam$type == "spam", "type")
save_table("satellite", 150, Satellite, Satellite$classes %in% c("grey soil", "damp grey soil"), "classes")
save_table("letter", 100, LetterRecognition, as.integer(LetterRecognition$lettr) <= 13, "lettr")
save_table("vehicle", 100, Vehicle, Vehicle$Class %in% c("bus", "van"), "Class")
save_table("oj", 100, OJ, OJ$Purchase == "MM", "Purchase")
save_table("boston", 60, BostonHousing, BostonHousing$medv, "medv")
save_table("college", 80, College, College$Grad.Rate, "Grad.Rate")
save_table("wage", 100, Wage, Wage$logwage, c("region", "wage", "logwage"))
save_table("income", 200, income, as.integer(income$INCOME), "INCOME")
save_table("caravan", 200, Caravan, Caravan$MKOOPKLA, c("MKOOPKLA", "Purchase"))
