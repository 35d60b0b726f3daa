"""What every page shows while the archive has no mail."""

import shlex
from pathlib import Path

from ..markup import block, heading, notice, title


def show(archive: Path, cause: str) -> None:
    title("No mail yet")
    notice(cause)
    heading(
        "Add your mail", "Run this in a terminal with your mail's folder or file for SOURCE, then reload this page."
    )
    block("citation", f"letterbook build SOURCE --archive {shlex.quote(str(archive))}")
    heading("Or look at the sample", "The mail of a small, invented company.")
    block("citation", "letterbook demo")
