"""Builds the JARs with Maven, and puts them in the package. The sdist holds their sources.

If ONSAGER_RUNTIME names the folder runtime/ of an archive, the package holds that Java too.
"""

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path
from xml.etree import ElementTree

from setuptools import setup
from setuptools.command.build_py import build_py
from setuptools.command.sdist import sdist

HERE = Path(__file__).resolve().parent
SOURCES = "java"
ROOT = HERE / SOURCES if (HERE / "PKG-INFO").exists() else HERE.parent
FOLDER = "target/python"
LEGAL = ("LICENSE", "extras/distribution/src/archive/NOTICE")


class SdistWithJava(sdist):
    def make_release_tree(self, base_dir, files):
        super().make_release_tree(base_dir, files)
        # Maven reads the pom of every module, whether it builds it or not.
        modules = [
            each.text
            for each in ElementTree.parse(ROOT / "pom.xml").findall("{*}modules/{*}module")
        ]
        wanted = [ROOT / name for name in ("pom.xml", *LEGAL)] + [*ROOT.glob(".mvn/*")]
        for module in modules:
            wanted += [ROOT / module / "pom.xml", *(ROOT / module).glob("src/main/**/*")]
        for file in filter(Path.is_file, wanted):
            copy = Path(base_dir, SOURCES, file.relative_to(ROOT))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, copy)


class BuildWithJars(build_py):
    def run(self):
        super().run()
        maven = shutil.which("mvn")
        if maven is None or not (ROOT / "pom.xml").exists():
            raise SystemExit(
                "Building onsager needs its repository or sdist, a JDK and Maven (mvn)."
            )
        flags = ["-B", "-q", "-Dquick", f"-Donsager.build={FOLDER}", "-Dmaven.test.skip"]
        subprocess.run([maven, *flags, "-pl", "app/cli", "-am", "package"], cwd=ROOT, check=True)
        build = ROOT / "app/cli" / FOLDER
        folder = Path(self.build_lib, "onsager", "jars")
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for file in [
            *build.glob("onsager-cli-*.jar"),
            *(build / "module-path").read_text().split(os.pathsep),
            *(ROOT / name for name in LEGAL),
        ]:
            shutil.copy(file, folder)
        add_runtime(folder.with_name("runtime"))


def add_runtime(folder):
    shutil.rmtree(folder, ignore_errors=True)
    if not (runtime := os.environ.get("ONSAGER_RUNTIME")):
        return
    if not Path(runtime, "legal", "BUILD").is_file():
        raise SystemExit(
            f"ONSAGER_RUNTIME ({runtime}) must be the absolute path of an archive's runtime/."
        )
    shutil.copytree(runtime, folder)
    # The AOT cache would be refused, since pip changes the JARs' times. These archives of the JDK's
    # own classes are not; the second is for heaps above 32 GB.
    for references in ("-XX:+UseCompressedOops", "-XX:-UseCompressedOops"):
        dump = [folder / "bin/java", "-Xshare:dump", "-Xmx128m", "-XX:+UseG1GC", references]
        subprocess.run(dump, check=True)


setup(
    cmdclass={"build_py": BuildWithJars, "sdist": SdistWithJava},
    package_data={"onsager": ["py.typed"]},
    # The JARs hold OpenBLAS for this platform, and nothing that depends on Python's version.
    options={"bdist_wheel": {"plat_name": sysconfig.get_platform()}},
)
