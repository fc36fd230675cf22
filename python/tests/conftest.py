"""The tests run on the installed wheel. ONSAGER names the command line to compare it with."""

import io
import os
import subprocess

import numpy as np
import pandas as pd
import pytest


def pytest_configure(config):
    config.addinivalue_line("filterwarnings", "ignore::onsager.OnsagerWarning")


@pytest.fixture(scope="session")
def command():
    def run(*words):
        done = subprocess.run(
            [os.environ["ONSAGER"], *map(str, words)], capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def predicted(command):
    def run(model, data, *flags):
        text = command("predict", model, data, "--format", "csv", *flags)
        return pd.read_csv(io.StringIO(text), float_precision="round_trip")

    return run


def made_up(rows, spread=1):
    """Inputs of every type, and a target of every kind."""
    random = np.random.default_rng(rows)
    X = pd.DataFrame(
        {
            "a": spread * random.normal(size=rows),
            "b": random.lognormal(size=rows),
            "flag": random.random(rows) > 0.5,
            "town": pd.Categorical(random.choice(["Split", "Åre", "bath"], rows)),
            "when": pd.Timestamp("1966-01-01")
            + pd.to_timedelta(random.integers(0, 400_000, rows), unit="h"),
            "gap": random.normal(size=rows),
            "w": random.integers(1, 30, rows),
            "event": random.integers(0, 4, rows).clip(max=1),
        }
    )
    z = np.sin(X.a) + 0.6 * (X.town == "Split") + 2 * random.normal(size=rows) / np.sqrt(X.w)
    X.loc[::7, "gap"] = np.nan
    X.loc[::11, "town"] = np.nan
    X.loc[::13, "when"] = pd.NaT
    return X, pd.DataFrame(
        {
            "y": z,
            "y2": X.a - z,
            "count": random.poisson(np.exp(z) * random.exponential(size=rows)),
            "amount": np.exp(z),
            "share": 1 / (1 + np.exp(-z)),
            "answer": np.where(z > 0.3, "Yes", "no"),
            "kind": np.select([z < 0, z < 1], ["low", "Mid"], "top"),
        }
    )


@pytest.fixture(scope="session")
def train():
    return made_up(900)


@pytest.fixture(scope="session")
def fresh():
    return made_up(200, spread=2)[0]
