# Writes twelve public tables, shuffled and with the response as y, into the folder that is given.
# It needs the packages modeldata, mlbench, ggplot2 and survival. files/accuracy.py reads the tables.
folder <- commandArgs(TRUE)[1]
write <- function(name, source, package, response, without = c(), scale = identity) {
  found <- new.env()
  data(list = source, package = package, envir = found)
  table <- as.data.frame(found[[source]])
  y <- table[[response]]
  table <- table[, !(names(table) %in% c(response, without))]
  table$y <- if (is.numeric(y)) scale(y) else as.integer(factor(y)) - 1
  table <- table[!is.na(table$y), ]
  set.seed(1)
  write.csv(table[sample(nrow(table)), ], file.path(folder, paste0(name, ".csv")), row.names = FALSE, na = "")
}
write("cells", "cells", "modeldata", "class", "case")
write("deliveries", "deliveries", "modeldata", "time_to_delivery")
write("flchain", "flchain", "survival", "death", c("chapter", "futime"))
write("hotel", "hotel_rates", "modeldata", "avg_price_per_room", "arrival_date")
write("hpc", "hpc_data", "modeldata", "compounds", scale = log)
write("ionosphere", "Ionosphere", "mlbench", "Class")
write("lending", "lending_club", "modeldata", "Class")
write("ozone", "Ozone", "mlbench", "V4")
write("sacramento", "Sacramento", "modeldata", "price", scale = log)
write("stackoverflow", "stackoverflow", "modeldata", "Salary")
write("taxi", "taxi", "modeldata", "tip")
write("txhousing", "txhousing", "ggplot2", "median", "date", log)
