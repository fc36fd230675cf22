"""Builds the JARs with Maven, and puts them in the package."""

import os
import shutil
import subprocess
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

ROOT = Path(__file__).resolve().parent.parent
FOLDER = "target/python"


class BuildWithJars(build_py):
    def run(self):
        super().run()
        maven = shutil.which("mvn")
        if maven is None or not (ROOT / "pom.xml").exists():
            raise SystemExit("Building onsager needs its whole repository, a JDK and Maven (mvn).")
        flags = ["-B", "-q", "-Dquick", f"-Donsager.build={FOLDER}", "-Dmaven.test.skip"]
        subprocess.run([maven, *flags, "-pl", "app/cli", "-am", "package"], cwd=ROOT, check=True)
        build = ROOT / "app/cli" / FOLDER
        folder = Path(self.build_lib, "onsager", "jars")
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for file in [
            *build.glob("onsager-cli-*.jar"),
            *(build / "module-path").read_text().split(os.pathsep),
            ROOT / "LICENSE",
            ROOT / "extras/distribution/src/archive/NOTICE",
        ]:
            shutil.copy(file, folder)


setup(cmdclass={"build_py": BuildWithJars}, package_data={"onsager": ["py.typed"]})
