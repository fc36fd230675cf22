"""Passes keyword arguments to Java, whose table of settings says how each of a fit's is written."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from numbers import Integral, Real
from typing import Any, TypeAlias

import jpype
import numpy as np

from ._java import Java, java, translated

Setter: TypeAlias = Callable[[Java, Any], object]
Grid: TypeAlias = float | str | Iterable[float]
Columns: TypeAlias = str | Iterable[str]


def _typed(value: Any, kind: Any, wanted: str) -> Any:
    if not isinstance(value, kind):
        raise TypeError(f"it must be {wanted}, not {value!r}.")
    return value


def text(value: Any) -> str:
    return str(_typed(value, str, "text"))


def number(value: Any) -> float:
    return float(_typed(value, Real, "a number"))


def whole(value: Any) -> int:
    return int(_typed(value, Integral, "a whole number"))


def flag(value: Any) -> bool:
    return bool(_typed(value, (bool, np.bool_), "True or False"))


def spec(value: Any) -> Java:
    return java("core.plugin.Spec").parse(text(value))


def columns(value: Any) -> Java:
    names = [value] if isinstance(value, str) else _typed(value, Iterable, "names")
    return jpype.JArray(jpype.JString)([str(name) for name in names])


def grid(value: Any) -> Java:
    """A number, several, or the command line's text, such as '1e-3..1/30log'."""
    if isinstance(value, str):
        return java("app.sweep.Grid").parse(value)
    values = value if isinstance(value, Iterable) else [value]
    return java("app.sweep.Grid").of(jpype.JArray(jpype.JDouble)([number(v) for v in values]))


@dataclass(frozen=True)
class Option:
    """A row of Java's table of settings."""

    java: Java
    key: str
    shape: str
    names_columns: bool
    is_for_reading: bool
    needs_table: bool


@cache
def _table() -> dict[str, Option]:
    style, samples = java("app.bridge.Keywords").STYLE, java("app.io.FitKind").SAMPLES
    return {
        str(style.write(row)).removesuffix("=False"): Option(
            row,
            str(row.key()),
            str(row.type().shape()),
            any(word in str(row.label()) for word in ("COLUMN", "TERMS")),
            bool(row.isForReading()),
            not row.isTakenBy(samples),
        )
        for row in java("app.io.Options").all()
    }


def given(arguments: Mapping[str, Any]) -> Iterator[tuple[str, Option, Any]]:
    """Each argument that is a setting and is not None, with its row and its value."""
    for name, option in _table().items():
        if arguments.get(name) is not None:
            yield name, option, arguments[name]


def _word(value: Any) -> str:
    is_fraction = isinstance(value, Real) and not isinstance(value, Integral)
    return repr(float(value)) if is_fraction else str(value)


def _words(value: Any) -> list[str]:
    if isinstance(value, Mapping):
        return [
            f'"{column}"={each if isinstance(each, str) else repr(number(each))}'
            for column, each in value.items()
        ]
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [_word(each) for each in value]
    return [_word(_typed(value, (str, Real), "text or a number"))]


def _levels(value: Any) -> str:
    return ",".join(f'"{level}"' for level in ([value] if isinstance(value, str) else value))


def _values(option: Option, value: Any) -> list[list[str]]:
    """The words that would follow the flag, for each time that it would be given."""
    if option.shape == "SWITCH":
        return [[str(flag(value) != option.key.startswith("no-"))]]
    if option.shape == "OPTIONAL_LIST" and isinstance(value, (bool, np.bool_)):
        return [[]] if value else []
    if option.key == "order":
        orders = _typed(value, Mapping, "a mapping from columns to their levels")
        return [[f'"{name}"=' + _levels(each) for name, each in orders.items()]]
    if option.shape == "LISTS":
        return [_words(each) for each in _typed(value, Iterable, "a list of lists")]
    return [_words(value)]


def _typed_in(arguments: Mapping[str, Any], reading: bool) -> Iterator[tuple[Option, list[str]]]:
    for name, option, value in given(arguments):
        if option.is_for_reading == reading:
            with translated(name):
                values = _values(option, value)
            yield from ((option, words) for words in values)


def describe(fitting: Java, arguments: Mapping[str, Any]) -> Java:
    """Gives a fit its settings, but for those that say how X is read."""
    for option, words in _typed_in(arguments, reading=False):
        fitting.set(option.key, columns(words))
    return fitting


def read_as(file: Java, arguments: Mapping[str, Any]) -> Java:
    """The file, to be read as the arguments say."""
    options = java("app.io.OptionMap").EMPTY
    for option, words in _typed_in(arguments, reading=True):
        options = options.parse(option.java, java("java.util.Arrays").asList(columns(words)), None)
    return options.applyTo(file)


def call(method: str, convert: Callable[[Any], Any]) -> Setter:
    return lambda builder, value: getattr(builder, method)(convert(value))


def switch(method: str) -> Setter:
    return lambda builder, value: flag(value) and getattr(builder, method)()


def apply(builder: Java, setters: Mapping[str, Setter], arguments: Mapping[str, Any]) -> Java:
    """Sets each argument of a sweep that has a setter and is not None."""
    for name, setter in setters.items():
        if arguments.get(name) is not None:
            with translated(name):
                setter(builder, arguments[name])
    return builder
