"""Usage: pins.py DIR. Prints the Debian source packages whose archives DIR lacks."""

import runpy
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PINS: dict[str, dict[str, str]] = runpy.run_path(str(ROOT / "bazel/module/pins.bzl"))["PINS"]

if __name__ == "__main__":
    missing = [pin for pin in PINS.values() if not Path(sys.argv[1], pin["debian_file"]).exists()]
    print(*(pin["debian_package"] for pin in missing))
