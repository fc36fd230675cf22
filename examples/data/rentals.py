"""Prints two years of made-up hourly bicycle rentals as CSV, the same in every run."""

import math
import random

random.seed(1)
WEATHER = {"clear": 0.1, "cloudy": 0.0, "fog": -0.15, "rain": -0.6, "snow": -1.0}


def peak(x, at, width):
    return math.exp(-(((x - at) / width) ** 2))


print("hour,day,temperature,wind,weather,rentals")
for i in range(2 * 365 * 24):
    hour, weekend = i % 24, i // 24 % 7 > 4
    temperature = 13 - 11 * math.cos(i / 24 / 58.1) + 3 * peak(hour, 15, 5) + random.gauss(0, 4)
    wind = random.lognormvariate(2.2, 0.6)
    weather = random.choices(list(WEATHER), [50, 30, 6, 12, 12 * (temperature < 3)])[0]
    commute = 1.1 * peak(hour, 8, 1.3) + 0.9 * peak(hour, 17.5, 1.6)
    link = 3.6 - 1.8 * peak(hour, 3, 3) + (0.7 * peak(hour, 14, 4) if weekend else commute)
    link += peak(temperature, 23, 13) * (1 + 0.6 * peak(hour, 20, 3)) - 0.012 * wind
    rentals = round(math.exp(link + WEATHER[weather] + random.gauss(0, 0.3)))
    measured = f"{wind:.1f}" if random.random() > 0.05 else ""
    day = "weekend" if weekend else "working"
    print(f"{hour},{day},{temperature:.1f},{measured},{weather},{rentals}")
