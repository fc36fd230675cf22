"""Prints a year of made-up motor policies as CSV.

From 2026 the distance is in metres, by mistake.
"""

import math
import random
import sys

year = int(sys.argv[1])
random.seed(year)
REGIONS = {"city": 0.35, "suburb": 0.1, "town": 0.0, "country": -0.25, "island": -0.4}

print("policy_id,start_date,years,driver_age,region,fuel,car_value,distance,claims")
for i in range(20_000):
    age = min(90, round(17.5 + random.gammavariate(3, 9)))
    region = random.choices(list(REGIONS), [25, 30, 25, 18, 2])[0]
    fuel = random.choices(["petrol", "diesel", "electric"], [55, 35, 10])[0]
    value = round(random.lognormvariate(9.7, 0.5), -2)
    distance = round(random.lognormvariate(9.3, 0.45))
    years = 1 if random.random() < 0.7 else round(random.uniform(0.05, 1), 2)
    link = -2.2 + 1.4 * math.exp((18 - age) / 7) + 0.03 * max(0, age - 65) + REGIONS[region]
    link += 0.5 * math.log(distance / 11_000) + 0.15 * (fuel == "diesel")
    claims, time = 0, random.expovariate(math.exp(link))
    while time < years:
        claims, time = claims + 1, time + random.expovariate(math.exp(link))
    start = f"{year}-{random.randint(1, 12):02}-{random.randint(1, 28):02}"
    stated = distance * (1000 if year >= 2026 else 1) if random.random() > 0.06 else ""
    print(f'P{year}-{i:05},{start},{years},{age},{region},{fuel},"${value:,.0f}",{stated},{claims}')
