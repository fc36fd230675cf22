"""A frame with cells as people write them gives the model of its CSV."""

import json

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import onsager

RANDOM = np.random.default_rng(4)
ROWS = np.arange(90)
PAY, RATE = RANDOM.integers(900, 3000, 90), RANDOM.integers(10, 200, 90) / 10
Y = PAY / 500 - RATE / 5 + ROWS % 3 + RANDOM.normal(size=90)
PUBLISHED = pd.DataFrame(
    {
        "id": ROWS,
        "pay": [f"${each:,}" for each in PAY],
        "rate": [f"{each}%" for each in RATE],
        "day": [f"{1 + i % 12}/{1 + i * 5 % 28}/2024" for i in ROWS],
        "zip": np.array(["02134", "10001", "00501"])[ROWS % 3],
        "none": np.nan,
        "nothing": None,
        "a": RANDOM.normal(size=90),
        "again": np.where(ROWS % 9 == 0, np.nan, RANDOM.normal(size=90)),
    }
).rename(columns={"again": "a"})


def stored(file):
    model = json.loads(file.read_text())
    return model["schema"], pd.json_normalize(model["predictor"]).iloc[0].to_dict()


@pytest.mark.parametrize(
    ("estimator", "y"),
    [
        (onsager.Regressor, [f"{each:.2f}%" for each in Y]),
        (onsager.Classifier, np.select([Y < 2, Y < 4], ["low", "Mid"], "top")),
    ],
    ids=["percentages", "words"],
)
def test_a_frame_gives_the_model_of_its_csv(estimator, y, command, predicted, tmp_path):
    rows, theirs, ours = (tmp_path / name for name in ("rows.csv", "theirs.json", "ours.json"))
    pd.concat([PUBLISHED, pd.Series(y, name="y")], axis=1).to_csv(rows, index=False)
    printed = command("fit", rows, "--target", "y", "--model", theirs)
    with pytest.warns(onsager.OnsagerWarning, match=r"(?s)'id'.*'none'.*'a\.1'") as warned:
        fitted = estimator().fit(PUBLISHED, y)
    assert len(warned) == 1
    assert {"pay", "rate", "day", "zip=02134", "a", "a.1"} < set(fitted.columns_)
    fitted.save(ours)
    assert stored(ours)[0] == stored(theirs)[0]
    assert stored(ours)[1] == pytest.approx(stored(theirs)[1])
    assert fitted.summary().split("\n\n")[:2] == printed.split("\n\n")[:2]
    expected = list(predicted(theirs, rows).prediction)
    for model in (fitted, onsager.load(theirs)):
        assert list(model.predict(PUBLISHED)) == pytest.approx(expected)
    assert fitted.score(PUBLISHED, y) > 0.5


def test_numbers_may_repeat_a_name():
    plain = pd.DataFrame({"a": PAY, "b": RATE})
    fitted = onsager.Regressor(lam=0.01).fit(plain.set_axis(["a", "a"], axis=1), Y)
    assert list(fitted.columns_) == ["a", "a.1"]
    assert fitted.coef_ == pytest.approx(onsager.Regressor(lam=0.01).fit(plain, Y).coef_)


def test_numeric_and_date_format_settle_how_text_is_read():
    days = pd.to_datetime("2024-01-01") + pd.to_timedelta(ROWS % 12 + 31 * (ROWS % 2), unit="D")
    written = pd.DataFrame({"id": ROWS, "zip": PUBLISHED.zip, "day": days.strftime("%d/%m/%Y")})
    with pytest.raises(ValueError, match="date_format"):
        onsager.Regressor().fit(written, Y)
    fitted = onsager.Regressor(numeric=["id", "zip"], date_format="dd/MM/yyyy", lam=0.01)
    numbers = np.column_stack([ROWS, written.zip.astype(int), (days - pd.Timestamp(0)).days])
    assert fitted.fit(written, Y).predict(written) == pytest.approx(
        onsager.Regressor(lam=0.01).fit(numbers, Y).predict(numbers)
    )


@pytest.mark.parametrize(
    "form",
    [
        pd.DataFrame,
        pl.from_pandas,
        pa.Table.from_pandas,
        lambda frame: frame.astype(object),
        lambda frame: pa.Table.from_pandas(frame).to_pandas(types_mapper=pd.ArrowDtype),
    ],
    ids=["pandas", "polars", "arrow", "objects", "arrow-backed"],
)
def test_a_time_with_a_zone_has_the_hour_of_its_own_clock(form):
    # The clocks go forward on the 10th of March.
    days = pd.to_datetime("2024-03-01") + pd.to_timedelta(ROWS // 2, unit="D")
    times = (days + pd.to_timedelta(9 + 13 * (ROWS % 2), unit="h")).tz_localize("America/New_York")
    frame = pd.DataFrame({"t": times.where(ROWS != 5)})
    hourly = onsager.Regressor(expand="hour(t)", ignore="t", penalty="none")
    hourly.fit(form(frame), 3 * (ROWS % 2) + ROWS // 2 % 2)
    assert list(hourly.columns_) == ["hour(t)=22"]
    assert hourly.coef_ == pytest.approx([3], abs=0.02)
    plain = onsager.Regressor(lam=0.01).fit(form(frame), ROWS)
    in_utc = frame.assign(t=frame.t.dt.tz_convert("UTC"))
    assert list(plain.predict(in_utc)) == list(plain.predict(form(frame)))
