"""Times the tuned `fit` command on random problems, and lists the slowest and any that failed.

Usage: ENV/bin/python random_fits.py [COUNT [SEED]]
"""
import pathlib
import sys
import tempfile

import numpy as np

from tables import Case, fit, prepare

MAX_ENTRIES = 400_000
LOSSES = ["squared", "logistic", "poisson", "gamma", "huber", "squared-hinge", "multinomial", "hinge", "absolute", "quantile:level=0.8"]


def draw(random):
    layout = str(random.choice(["dense", "dense", "sparse", "category"]))
    while True:
        rows, columns = int(10 ** random.uniform(1.8, 4.7)), int(10 ** random.uniform(0.5, 3.7))
        if rows * {"dense": columns, "sparse": 25, "category": 6}[layout] <= MAX_ENTRIES and (layout != "category" or 3 * columns < rows):
            return Case(layout, rows, columns, str(random.choice(LOSSES)), str(random.choice(["lasso", "ridge", "elastic-net"])),
                        unit=10.0 ** int(random.integers(-3, 6)), common=float(random.choice([0, 0.5, 3])))


count, seed = (int(sys.argv[k]) if k < len(sys.argv) else usual for k, usual in ((1, 100), (2, 0)))
timed = []
with tempfile.TemporaryDirectory() as folder:
    file = pathlib.Path(folder, "data")
    prepare()
    for number in range(seed, seed + count):
        case = draw(np.random.default_rng(number))
        seconds, result = fit(*case.write(file, number)[0], "--loss", case.loss, "--penalty", case.penalty, limit=60)
        timed.append((seconds, number, case, result if isinstance(result, str) else ""))
timed.sort(reverse=True)
print("Seconds at the median, the ninth decile and the worst:", np.quantile([run[0] for run in timed], [0.5, 0.9, 1]).round(1))
for place, (seconds, number, case, failure) in enumerate(timed):
    if place < 10 or failure:
        print(f"{seconds:.1f} s, seed {number}: {case} {failure}")
