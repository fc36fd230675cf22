"""Finds a JVM, and starts it once in each process."""

import os
import re
import shlex
import shutil
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import jpype

_OLDEST = 17
_LIBRARIES = ("lib/server/libjvm.so", "lib/server/libjvm.dylib", "bin/server/jvm.dll")
_OPTIONS = (
    "--add-modules=jdk.incubator.vector",
    "--enable-native-access=ALL-UNNAMED",
    "-Djava.awt.headless=true",
    # Signals stay Python's. Java would answer SIGTERM by shutting down under the interpreter.
    "-Xrs",
)
# Each is left out if the user's options match its pattern. Two collectors would end the process.
_DEFAULTS = {
    "-XX:+UseParallelGC": r"\+Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC|OptionsFile|Flags=",
    "-XX:MaxRAMPercentage=60": "MaxRAMPercentage",
}
_VARIABLES = ("ONSAGER_OPTS", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS")

_lock = threading.Lock()
_owner: int | None = None


def start() -> None:
    """Returns once this process has a JVM with Onsager in it."""
    global _owner
    if _owner == os.getpid():
        return
    if _owner is not None:
        raise RuntimeError(
            "Java does not survive a fork. Use joblib's default back end, or"
            " multiprocessing.get_context('spawn')."
        )
    with _lock:
        if _owner is not None:
            return
        jars = sorted(str(jar) for jar in (Path(__file__).parent / "jars").glob("*.jar"))
        if not jars:
            raise RuntimeError("onsager has no JARs. Install it with pip, and without -e.")
        for jar in jars:
            jpype.addClassPath(jar)
        if not jpype.isJVMStarted():
            _launch()
        _owner = os.getpid()


def _launch() -> None:
    given = " ".join(os.environ.get(variable, "") for variable in _VARIABLES)
    defaults = [option for option, rival in _DEFAULTS.items() if not re.search(rival, given)]
    own = shlex.split(os.environ.get("ONSAGER_OPTS", ""))
    library = find_library()
    with _without_start_up_notice():
        jpype.startJVM(str(library), *_OPTIONS, *defaults, *own, interrupt=False)
    if threading.current_thread() is not threading.main_thread():
        # At exit Java waits for the thread that started it. The next call attaches it as a daemon.
        jpype.JClass("java.lang.Thread").detach()


def _homes() -> Iterator[Path]:
    yield Path(__file__).parent / "runtime"
    if os.environ.get("JAVA_HOME"):
        yield Path(os.environ["JAVA_HOME"])
        return
    # Where conda-forge's openjdk lies, whether its environment is activated or not.
    yield Path(sys.prefix, "lib", "jvm")
    yield Path(sys.prefix, "Library", "lib", "jvm")
    if program := shutil.which("java"):
        yield Path(program).resolve().parent.parent
    yield from sorted(Path("/usr/lib/jvm").glob("*"))
    yield from sorted(Path("/Library/Java/JavaVirtualMachines").glob("*/Contents/Home"))


def find_library() -> Path:
    """The package's own JVM, or that of JAVA_HOME, or else the first that is new enough."""
    for home in _homes():
        release = home / "release"
        version = re.search(r'JAVA_VERSION="(\d+)', release.read_text() if release.exists() else "")
        for library in _LIBRARIES:
            if version and int(version[1]) >= _OLDEST and (home / library).exists():
                return home / library
    given = os.environ.get("JAVA_HOME")
    raise RuntimeError(
        f"onsager needs Java {_OLDEST} or later, and "
        + (f"JAVA_HOME ({given}) has none" if given else "found none")
        + ". Install one, as with 'conda install -c conda-forge openjdk' or"
        " 'apt install default-jdk-headless', or point JAVA_HOME at one."
    )


@contextmanager
def _without_start_up_notice() -> Iterator[None]:
    """No option silences the JVM's notice about the Vector API. All else is passed on."""
    standard_error = os.dup(2)
    with tempfile.TemporaryFile() as caught:
        os.dup2(caught.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(standard_error, 2)
            os.close(standard_error)
            caught.seek(0)
            os.write(2, b"".join(line for line in caught if b"incubator modules" not in line))
