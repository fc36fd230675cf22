"""Test loss and time of `fit --additive` on real tables, beside boosting, EBM and mgcv's bam.

Usage: ENV/bin/python accuracy.py [--peers ebm,bam] TABLE...
Each table is a shuffled CSV file whose response is `y`. Its first 70% are trained on.
"""

import argparse
import io
import json
import os
import pathlib
import subprocess
import tempfile
import time

import numpy as np
import pandas
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

from tables import LAUNCHER, prepare

PATIENCE = 60


class Split:
    def __init__(self, path, folder):
        table = pandas.read_csv(path, keep_default_na=False, na_values=[""])
        cut = 7 * len(table) // 10
        self.train, self.test = table[:cut], table[cut:]
        self.classes = table.y.nunique() == 2
        self.files = folder / "train.csv", folder / "test.csv"
        self.model = folder / "model.json"
        self.train.to_csv(self.files[0], index=False)
        self.test.to_csv(self.files[1], index=False)

    def loss(self, means):
        y = self.test.y.to_numpy()
        if not self.classes:
            return np.mean((means - y) ** 2)
        return -np.mean(np.log(np.clip(np.where(y == 1, means, 1 - means), 1e-15, None)))

    def inputs(self):
        """With each category's 254 commonest levels, which is all that boosting takes."""
        words = self.train.select_dtypes(exclude="number").columns
        levels = {name: self.train[name].value_counts().index[:254] for name in words}
        return [
            rows.drop(columns="y").assign(
                **{name: pandas.Categorical(rows[name].where(rows[name].isin(known)), known) for name, known in levels.items()}
            )
            for rows in (self.train, self.test)
        ]


def estimator(split, model):
    train, test = split.inputs()
    start = time.perf_counter()
    model.fit(train, split.train.y)
    seconds = time.perf_counter() - start
    return split.loss(model.predict_proba(test)[:, 1] if split.classes else model.predict(test)), seconds


def boosting(split):
    kind = HistGradientBoostingClassifier if split.classes else HistGradientBoostingRegressor
    return estimator(split, kind(early_stopping=True, max_iter=1000, random_state=0))


def ebm(split):
    """Two bags, one for each core, in place of its default of fourteen."""
    from interpret.glassbox import ExplainableBoostingClassifier, ExplainableBoostingRegressor

    kind = ExplainableBoostingClassifier if split.classes else ExplainableBoostingRegressor
    return estimator(split, kind(outer_bags=2, n_jobs=2, random_state=0))


def bam(split):
    script = pathlib.Path(__file__).with_name("bam.R")
    command = ["Rscript", script, *split.files, "binomial" if split.classes else "gaussian"]
    # bam has threads of its own, and OpenBLAS's would get in their way.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    try:
        seconds, *means = map(float, subprocess.check_output(command, timeout=PATIENCE, env=environment).split())
    except subprocess.TimeoutExpired:
        return np.nan, PATIENCE
    return split.loss(np.array(means)), seconds


def onsager(split, *flags):
    """The time is that of the whole command."""
    start = time.perf_counter()
    fit = [LAUNCHER, "fit", split.files[0], "--target", "y", "--na", "", "--model", split.model, "--format", "json", "--quiet"]
    assert json.loads(subprocess.check_output([*fit, *flags]))["converged"]
    seconds = time.perf_counter() - start
    text = subprocess.check_output([LAUNCHER, "predict", split.model, split.files[1], "--format", "csv", "--quiet"], text=True)
    return split.loss(pandas.read_csv(io.StringIO(text))["probability" if split.classes else "prediction"].to_numpy()), seconds


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def cell(ratio, seconds):
    return f"{ratio:.3f} in {seconds:.1f} s" if np.isfinite(ratio) else f"over {seconds:.0f} s"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="+", type=pathlib.Path)
    parser.add_argument("--peers", default="ebm,bam", help="those to run besides boosting; '' for none")
    arguments = parser.parse_args()
    entrants = {"Plain": onsager, "Additive": lambda split: onsager(split, "--additive")}
    entrants |= {name: run for name, run in (("EBM", ebm), ("bam", bam)) if name.lower() in arguments.peers.split(",")}
    prepare()
    row("Table", "Rows", *entrants)
    print("|" + "---|" * (2 + len(entrants)))
    results = []
    for path in arguments.tables:
        with tempfile.TemporaryDirectory() as folder:
            split = Split(path, pathlib.Path(folder))
            unit, _ = boosting(split)
            results.append([(loss / unit, seconds) for loss, seconds in (run(split) for run in entrants.values())])
        row(f"`{path.name.split('.')[0]}`", f"{len(split.train):,}", *(cell(*each) for each in results[-1]))
    row("Geometric mean", "", *(cell(*each) for each in np.exp(np.nanmean(np.log(results), axis=0))))
    row("Median", "", *(cell(*each) for each in np.nanmedian(results, axis=0)))


if __name__ == "__main__":
    main()
