"""Calls into Java, whose faults and notices become Python's own."""

import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeAlias

import jpype

from . import _jvm

Java: TypeAlias = Any
Place: TypeAlias = str | os.PathLike[str]
Places: TypeAlias = Place | Sequence[Place] | None

_POLL_MILLISECONDS = 100


class OnsagerWarning(UserWarning):
    """A notice of what was done to the data, or of a reason to doubt a result."""


class NoAnswerError(ValueError):
    """The problem has no finite optimum, or the solver did not reach it."""


def java(name: str) -> Java:
    """A class of the JDK, or one of Onsager's by its name after org.onsager."""
    _jvm.start()
    return jpype.JClass(name if name.startswith("java.") else f"org.onsager.{name}")


def bulk() -> Java:
    return java("app.bridge.Bulk")


def path(place: Place) -> Java:
    return java("java.nio.file.Path").of(os.fspath(place))


def to_list(texts: Sequence[str]) -> Java:
    return bulk().split("\0".join(texts)) if texts else java("java.util.List").of()


def from_list(texts: Java) -> list[str]:
    return [] if texts.isEmpty() else list(bulk().join(texts).split("\0"))


def warn(notices: Iterable[str]) -> None:
    for notice in notices:
        warnings.warn(notice, OnsagerWarning, stacklevel=4)


@contextmanager
def translated(argument: str = "") -> Iterator[None]:
    """Raises a fault as a ValueError, which names the argument if there is one."""
    prefix = f"Invalid {argument}: " if argument else ""
    try:
        yield
    except jpype.JException as fault:
        if isinstance(fault, java("core.InvalidInputException")):
            style = java("app.bridge.Keywords").STYLE
            raise ValueError(prefix + fault.message().text(style)) from None
        if isinstance(fault, java("core.NoAnswerException")):
            raise NoAnswerError(fault.getMessage()) from None
        if isinstance(fault, java("java.lang.OutOfMemoryError")):
            raise MemoryError(
                "Java's heap is full. Raise its limit before the first fit, as with"
                " os.environ['ONSAGER_OPTS'] = '-Xmx16g'."
            ) from None
        blame = java("app.plugin.Plugins").blame(fault)
        if blame.isPresent():
            raise RuntimeError(blame.get()) from fault
        raise
    except (TypeError, OverflowError) as fault:
        if not argument:
            raise
        raise ValueError(f"{prefix}{fault}") from None


def run(work: Java) -> Java:
    """Runs a fit or a sweep, and stops it on Ctrl-C."""
    job = java("app.bridge.Job").run(work)
    try:
        with translated():
            while (result := job.await_(_POLL_MILLISECONDS)).isEmpty():
                pass
            return result.get()
    finally:
        job.cancel()


def engine(plugins: Places = None, threads: int | None = None) -> Java:
    """An Onsager with these plugins, and those of ONSAGER_PLUGINS."""
    _jvm.start()
    if threads is not None and not (isinstance(threads, int) and threads > 0):
        raise ValueError(f"Invalid threads: it must be a whole number above 0, not {threads!r}.")
    with translated("plugins"):
        places = [plugins] if isinstance(plugins, str | os.PathLike) else plugins or []
        return _engine(tuple(os.path.abspath(place) for place in places), threads or 0)


@cache
def _engine(places: tuple[str, ...], threads: int) -> Java:
    loaded = java("app.plugin.Plugins").loadWithInstalled(*map(path, places))
    warn(loaded.problems())
    return java("app.bridge.Keywords").onsager(loaded, threads)
