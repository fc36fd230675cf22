"""Prints a made-up clinical trial as CSV. Its treatment works for the first year alone.

With the argument "spells", each patient has a row for that year and one for the time after it.
"""

import math
import random
import sys

random.seed(3)
STAGES = {"early": 0.0, "middle": 0.5, "late": 1.1}
spells = sys.argv[1:] == ["spells"]

print(
    "patient,from,months,died,age,stage,"
    + ("treated_first_year,treated_later" if spells else "treated")
)
for patient in range(1, 901):
    age, treated = round(random.gauss(62, 9)), random.randint(0, 1)
    stage = random.choices(list(STAGES), [4, 4, 2])[0]
    later = 0.02 * math.exp(0.03 * (age - 62) + STAGES[stage])
    first = later * math.exp(-1.2 * treated)
    wait = random.expovariate(1)
    death = wait / first if wait < 12 * first else 12 + (wait - 12 * first) / later
    end = round(min(death, random.uniform(18, 60)) + 0.05, 1)
    died = int(death < end)
    if not spells:
        print(f"T{patient},0,{end},{died},{age},{stage},{treated}")
        continue
    print(f"T{patient},0,{min(end, 12)},{died * (end <= 12)},{age},{stage},{treated},0")
    if end > 12:
        print(f"T{patient},12,{end},{died},{age},{stage},0,{treated}")
