"""Calls into Java, whose faults and notices become Python's own.

Java's strings need ``str``, since a JVM that was started elsewhere may not convert them.
"""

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
    """What may need action: a column or row that was left out, or a reason to doubt a result."""


class NoAnswerError(ValueError):
    """The problem has no finite optimum, or the solver did not reach it."""


def java(name: str) -> Java:
    """A class of the JDK, or one of Onsager's by its name after org.onsager."""
    _jvm.start()
    return jpype.JClass(name if name.startswith("java.") else f"org.onsager.{name}")


def bulk() -> Java:
    return java("app.bridge.Bulk")


def absolute(place: Place) -> str:
    """The file that ``open`` would find. Java's working folder does not follow ``os.chdir``."""
    name = os.fsdecode(place)
    return name if not name or os.path.isabs(name) else os.path.join(os.getcwd(), name)


def path(place: Place) -> Java:
    return java("java.nio.file.Path").of(absolute(place))


def to_list(texts: Sequence[str]) -> Java:
    return bulk().split("\0".join(texts)) if texts else java("java.util.List").of()


def from_list(texts: Java) -> list[str]:
    return [] if texts.isEmpty() else str(bulk().join(texts)).split("\0")


def from_map(named: Java) -> dict[str, Java]:
    return dict(zip(from_list(named.keySet()), named.values(), strict=True))


def warn(notices: Iterable[Java]) -> None:
    """One warning, with a line for each notice."""
    if text := "\n".join(map(str, notices)):
        warnings.warn(text, OnsagerWarning, stacklevel=4)


@contextmanager
def translated(argument: str = "") -> Iterator[None]:
    """Raises a fault as a ValueError, which names the argument if there is one."""
    prefix = f"Invalid {argument}: " if argument else ""
    try:
        yield
    except jpype.JException as fault:
        if isinstance(fault, java("core.InvalidInputException")):
            style = java("app.bridge.Keywords").STYLE
            raise ValueError(f"{prefix}{fault.message().text(style)}") from None
        if isinstance(fault, java("core.NoAnswerException")):
            raise NoAnswerError(str(fault.getMessage())) from None
        if isinstance(fault, java("java.lang.OutOfMemoryError")):
            raise MemoryError(
                "Java's heap is full. Raise its limit before the first fit, as with"
                " os.environ['ONSAGER_OPTS'] = '-Xmx16g'."
            ) from None
        blame = java("app.plugin.Plugins").blame(fault)
        if blame.isPresent():
            raise RuntimeError(str(blame.get())) from fault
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
        listed = os.environ.get("ONSAGER_PLUGINS", "").split(os.pathsep)
        installed = os.pathsep.join(absolute(entry) for entry in listed if entry.strip())
        return _engine(tuple(map(absolute, places)), installed, threads or 0)


@cache
def _engine(places: tuple[str, ...], installed: str, threads: int) -> Java:
    loaded = java("app.plugin.Plugins").loadWithListed(installed, *map(path, places))
    warn(loaded.problems())
    return java("app.bridge.Keywords").onsager(loaded, threads, lambda file: absolute(str(file)))
