"""How the columns of X are matched to those of a model that was read from a file."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ._data import Table


@dataclass(frozen=True)
class Stored:
    """By name where both have names, and else by place, as on the command line."""

    inputs: list[str]
    schema: dict[str, Any]
    # Whether it was fitted here to a table, whose columns are x0, x1, ... if it had no names.
    from_python: bool

    def names_of(self, X: Table) -> list[str]:
        width = np.shape(X)[-1]
        headless = self.schema.get("noHeader")
        if isinstance(X, pd.DataFrame):
            labels = list(map(str, X.columns))
            numbered = not all(isinstance(label, str) for label in X.columns)
            if self.schema["layout"] == "indexed":
                if not numbered and labels != self.inputs:
                    raise ValueError(
                        "The model's columns are numbered, and those of X have other names. Pass"
                        " an array or a sparse matrix."
                    )
            elif not (numbered and headless):
                return labels
        if headless and width in (headless["columns"], headless["columns"] - 1):
            places = range(1, headless["columns"] + 1)
            return [str(j) for j in places if width == len(places) or j != headless["target"]]
        unnamed = [f"x{j}" for j in range(width)]
        if self.from_python and width > len(self.inputs) and set(self.inputs) <= set(unnamed):
            return unnamed
        return self.inputs
