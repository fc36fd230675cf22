"""Generated files of the kinds that users bring, and the launcher's time on one."""
import dataclasses
import json
import pathlib
import subprocess
import time

import numpy as np
import pandas
import scipy.sparse
from sklearn.datasets import dump_svmlight_file

LAUNCHER = pathlib.Path(__file__).resolve().parents[3] / "onsager"
CLASSIFIERS = ("logistic", "hinge", "squared-hinge")


@dataclasses.dataclass(frozen=True)
class Case:
    """The layout is dense, sparse (25 entries to a row) or category (5 numbers, and `columns` levels)."""

    layout: str
    rows: int
    columns: int
    loss: str
    penalty: str
    unit: float = 1
    common: float = 0.5

    def inputs(self, random):
        """A data frame or a sparse matrix, and the true link."""
        n, p = self.rows, self.columns
        if self.layout == "sparse":
            values = random.random(25 * n).round(4) + 0.01
            x = scipy.sparse.csr_matrix((values, (np.arange(n).repeat(25), random.integers(0, p, 25 * n))), (n, p))
            return x, x @ (1.2 * random.normal(size=p) * (random.random(p) < 0.1))
        numbers = random.normal(size=(n, p if self.layout == "dense" else 5)) + self.common * random.normal(size=(n, 1))
        table = pandas.DataFrame(numbers.round(5)).add_prefix("x")
        relevant = table.to_numpy()[:, :10]
        link = relevant @ (0.5 * random.normal(size=relevant.shape[1]))
        if self.layout == "category":
            level = random.integers(0, p, n)
            table["shop"] = np.char.add("s", level.astype(str))
            link = link + 0.5 * random.normal(size=p)[level]
        return table, link

    def labels(self, link, random):
        if self.loss in CLASSIFIERS:
            return 1.0 * (2 * link > random.logistic(size=self.rows))
        mean = np.exp(np.clip(link / 2, -6, 6))
        if self.loss == "poisson":
            return 1.0 * random.poisson(mean)
        if self.loss == "gamma":
            return self.unit * random.gamma(2, mean)
        noisy = (link + random.normal(size=self.rows)).round(5)
        return np.digitize(noisy, np.quantile(noisy, [1 / 3, 2 / 3])) if self.loss == "multinomial" else self.unit * noisy

    def write(self, path, seed):
        """Returns the file's arguments for `fit`, its inputs and its labels."""
        random = np.random.default_rng(seed)
        x, link = self.inputs(random)
        y = self.labels(link, random)
        if self.layout == "sparse":
            dump_svmlight_file(x, y, str(path), zero_based=False)
            return [path], x, y
        x.assign(y=y).to_csv(path, index=False)
        return [path, "--target", "y"], x, y


def fit(*arguments, limit=120):
    """The seconds of a whole command, and its result or why there is none."""
    began = time.perf_counter()
    try:
        done = subprocess.run([LAUNCHER, "fit", *arguments, "--format", "json"], capture_output=True, text=True, timeout=limit)
    except subprocess.TimeoutExpired:
        return limit, "stopped"
    return time.perf_counter() - began, done.stderr.strip().splitlines()[-1] if done.returncode else json.loads(done.stdout)


def prepare():
    """Builds the launcher and its class cache, so that no timed command does."""
    subprocess.run([LAUNCHER, "--version"], stdout=subprocess.DEVNULL, check=True)
