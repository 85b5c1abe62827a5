"""Adds the compiled files to the wheel. It suits any Python, since it calls them through ctypes."""

import os
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompiledFiles(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # A release names the files and the platform of another system.
        folder = Path(os.environ.get("GOLDENDIFF_WHEEL_FILES", "build/native")).resolve()
        platform = os.environ.get("GOLDENDIFF_WHEEL_PLATFORM", sysconfig.get_platform())
        build_data["pure_python"] = False
        build_data["tag"] = "py3-none-" + platform.replace("-", "_")
        for file in sorted(folder.iterdir()):
            # The executables themselves go on the PATH, so the command starts without Python.
            if file.name in ("goldendiff", "goldendiff.exe", "goldendiff-server"):
                build_data["shared_scripts"][str(file)] = file.name
            else:
                build_data["force_include"][str(file)] = f"goldendiff/{file.name}"
