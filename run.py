"""Set Letterbook up in .venv if need be, then run it: `python3 run.py demo`, `python3 run.py test`, or any command."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin") / "python"
VERSION = (ROOT / ".python-version").read_text().strip()


def create_environment() -> None:
    """With the Python that the libraries are built for, whichever one started this file."""
    own = [sys.executable] if sys.version.startswith(f"{VERSION}.") else []
    python = own or (["py", f"-{VERSION}"] if os.name == "nt" else [f"python{VERSION}"])
    if not shutil.which(python[0]) or subprocess.call([*python, "-m", "venv", ENVIRONMENT], cwd=ROOT):
        sys.exit(f"Letterbook needs Python {VERSION} with its venv module. Install it beside your other versions.")


def set_up(extras: str) -> None:
    project, installed = (ROOT / "pyproject.toml").read_bytes(), ENVIRONMENT / f"installed{extras}.toml"
    if not installed.exists() or installed.read_bytes() != project:
        print("Installing Letterbook into .venv; this takes a few minutes, once.", file=sys.stderr)
        create_environment()
        if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".{extras}"], cwd=ROOT):
            sys.exit("The installation failed. It needs a network connection, and a system in docs/dependencies.md.")
        installed.write_bytes(project)


if __name__ == "__main__":
    testing = sys.argv[1:2] == ["test"]
    set_up("[test]" if testing else "")
    command = ["pytest", *sys.argv[2:]] if testing else ["letterbook", *sys.argv[1:]]
    try:
        sys.exit(subprocess.call([PYTHON, "-m", *command], cwd=ROOT if testing else None))
    except KeyboardInterrupt:
        sys.exit(130)
