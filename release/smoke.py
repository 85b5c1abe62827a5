"""Usage: smoke.py DIR TARGET [PYTEST_ARGUMENT...]. Tries a release on the system that it is for.

It unpacks the target's archive and installs its wheel, as a user would, and tests those alone.
"""

import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

TESTS = Path(__file__).resolve().parent / "tests"


def main(release: Path, target: str, pytest_arguments: list[str]) -> int:
    (archive,) = release.glob(f"goldendiff-*-{target}.zip")
    name = "goldendiff.exe" if sys.platform == "win32" else "goldendiff"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "Zoë's 工具")
        with zipfile.ZipFile(archive) as packed:
            command = Path(packed.extract(name, folder))  # A tool manager keeps only this file.
        command.chmod(0o755)
        packages = folder / "packages"
        install = ["install", "--quiet", "--no-index", "--no-compile", f"--target={packages}"]
        pip = [sys.executable, "-m", "pip", *install, f"--find-links={release}", "goldendiff"]
        subprocess.run(pip, check=True)

        search_path = os.pathsep.join([str(packages), *sys.path[1:]])
        environment = {**os.environ, "GOLDENDIFF": str(command), "PYTHONPATH": search_path}
        tests = [TESTS / "smoke_test.py"]
        if sys.platform == "win32":
            tests.append(TESTS / "windows_test.py")
        pytest = [sys.executable, "-B", "-m", "pytest", "-q", "-ra", "-p", "no:cacheprovider"]
        return subprocess.call([*pytest, *tests, *pytest_arguments], env=environment)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2], sys.argv[3:]))
