# Writes train.csv, new.csv and lm.csv. Run it in this folder.
library(splines)
set.seed(14)
draw <- function(n, spread) {
  d <- data.frame(
    when = as.POSIXct("2022-01-01", tz = "UTC") + 1800 * sample(2 * 24 * 730, n),
    temp = round(rnorm(n, 15, 6 * spread), 1), price = round(rlnorm(n, 2, spread), 2),
    open = rbinom(n, 1, 0.6), region = sample(c("east", "north", "west"), n, TRUE),
    size = sample(c("big", "small"), n, TRUE), w = round(runif(n, 0.5, 2), 2), base = round(runif(n), 2))
  d$y <- rpois(n, exp(1.5 + sin(d$temp / 5) * d$open / 2 + log(d$price) / 5 + (d$region == "west") / 3))
  d$when <- format(d$when, "%Y-%m-%dT%H:%M:%S")
  d
}
train <- draw(240, 1)
new <- draw(6, 3) # Some lie beyond the boundary knots.
part <- function(when, code) format(as.POSIXct(when, "UTC", "%Y-%m-%dT%H:%M:%S"), code)
days <- function(when) as.numeric(as.POSIXct(when, "UTC", "%Y-%m-%dT%H:%M:%S")) / 86400
all <- y ~ days(when) + temp + price + open + region + size
case <- function(terms, flags, change, family = gaussian, weighted = FALSE) {
  train$w <- if (weighted) train$w else 1
  fit <- glm(update(all, change), family, train, weights = w, control = list(epsilon = 1e-14))
  stopifnot(!anyNA(coef(fit)))
  data.frame(terms, flags, columns = length(coef(fit)) - attr(terms(fit), "intercept"),
             links = paste(sprintf("%.12g", predict(fit, new)), collapse = " "))
}
plain <- "--ignore w,base"
cases <- rbind(
  case("spline(temp,4)", plain, ~ . - temp + ns(temp, 4)),
  case("spline(temp,2), spline(price,7)", plain, ~ . - temp - price + ns(temp, 2) + ns(price, 7)),
  case("poly(temp,5), log(price)", plain, ~ . - temp + poly(temp, 5) + log(price)),
  case("spline(temp,3)*open, temp*open", plain, ~ . - temp + ns(temp, 3) * open),
  case("region*size*temp", plain, ~ . + region * size * temp),
  case("spline(temp,3)*poly(price,2)", plain, ~ . - temp - price + ns(temp, 3) * poly(price, 2)),
  case("quarter(when)*region, weekday(when)", plain,
       ~ . + quarters(as.Date(when)) * region + part(when, "%u")),
  case("month(when), hour(when), year(when)", "--ignore w,base,when",
       ~ . - days(when) + part(when, "%m") + part(when, "%H") + as.numeric(part(when, "%Y"))),
  case("day(when), spline(yearday(when),3)", plain,
       ~ . + part(when, "%d") + ns(as.numeric(part(when, "%j")), 3)),
  case("spline(log(price),3)", "--ignore w,base,price", ~ . - price + ns(log(price), 3)),
  case("temp*region", "--ignore w,base,temp", ~ . - temp + temp:region),
  case("size*region", "--ignore w,base,size", ~ . - size + region:size),
  case("region*size", paste(plain, "--no-intercept"), ~ . + region * size - 1),
  case("spline(temp,4)*region", "--loss poisson --weights w --offset base",
       ~ . - temp + ns(temp, 4) * region + offset(base), family = poisson, weighted = TRUE))
write.csv(train, "train.csv", row.names = FALSE, quote = FALSE)
write.csv(new, "new.csv", row.names = FALSE, quote = FALSE)
write.table(cases, "lm.csv", sep = ";", row.names = FALSE, quote = FALSE)
# The estimates and errors that the test quotes.
print(coef(summary(lm(y ~ days(when) + price + region * open + size + poly(temp, 3), train))), digits = 12)
