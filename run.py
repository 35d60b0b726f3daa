"""Set Letterbook up in .venv if need be, then run it: `python3 run.py demo`, `python3 run.py test`, or any command."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin") / "python"


def set_up(extras: str) -> None:
    project, installed = (ROOT / "pyproject.toml").read_bytes(), ENVIRONMENT / f"installed{extras}.toml"
    if not installed.exists() or installed.read_bytes() != project:
        print("Installing Letterbook into .venv; this takes a few minutes, once.", file=sys.stderr)
        venv.create(ENVIRONMENT, with_pip=True)
        if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".{extras}"], cwd=ROOT):
            sys.exit("The installation failed. It needs a network connection, and a system in docs/dependencies.md.")
        installed.write_bytes(project)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (any Python may start this file)
        sys.exit(f"Letterbook needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    testing = sys.argv[1:2] == ["test"]
    set_up("[test]" if testing else "")
    command = ["pytest", *sys.argv[2:]] if testing else ["letterbook", *sys.argv[1:]]
    try:
        sys.exit(subprocess.call([PYTHON, "-m", *command], cwd=ROOT if testing else None))
    except KeyboardInterrupt:
        sys.exit(130)
