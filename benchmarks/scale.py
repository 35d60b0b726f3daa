"""Mail of full Enron size, a tenth of it, a hundredth more, and one very large mailbox."""

import base64
import random
import shutil
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from enlarge import enlarge
from timing import letterbook

MBOX_BYTES = 5 * 10**9
_ATTACHMENT_BYTES = 300_000
_CARRIER = (
    b"Content-Type: multipart/mixed; boundary=scan\n%b\n\n--scan\n\n%b\n--scan\n"
    b"Content-Type: application/octet-stream; name=scan.bin\nContent-Transfer-Encoding: base64\n\n%b--scan--\n"
)


def full_size(tree: Path, work: Path) -> Iterator[tuple[str, str]]:
    """Leaves the archive in `work / "full"`."""
    if not (mail := work / "enlarged").exists():
        enlarge(tree, mail)
    for name in ("tenth", "full"):
        shutil.rmtree(work / name, ignore_errors=True)
    tenth, full = (letterbook("build", mail / name, "--archive", work / name) for name in ("tenth", "full"))
    yield f"`build`, {_files(mail / 'tenth'):,} files", str(tenth)
    yield f"`build`, {_files(mail / 'full'):,} files", f"{full}: {full.seconds / tenth.seconds:.1f} times as long"
    more = letterbook("build", mail / "more", "--archive", work / "full")
    yield f"adding {_files(mail / 'more'):,} files to those", f"{more}: {more.seconds / full.seconds:.0%} of that build"


def large_mbox(tree: Path, work: Path) -> Iterator[tuple[str, str]]:
    """Real messages, of which every fifth carries random bytes as an attachment."""
    box, noise = work / "large.mbox", random.Random(0)
    with box.open("wb") as output:
        for number, file in enumerate(cycle(sorted(filter(Path.is_file, tree.rglob("*")))), 1):
            raw = file.read_bytes().replace(b"\r\n", b"\n").replace(b"\nFrom ", b"\n>From ")
            if number % 5 == 0:
                head, _, body = raw.partition(b"\n\n")
                raw = _CARRIER % (head, body, base64.encodebytes(noise.randbytes(_ATTACHMENT_BYTES)))
            output.write(b"From - Mon Jan  1 00:00:00 2001\n%b\n\n" % raw)
            if output.tell() >= MBOX_BYTES:
                break
    run = letterbook("ingest", box, "--archive", work / "mbox")
    box.unlink()
    shutil.rmtree(work / "mbox")
    yield f"`ingest`, one {MBOX_BYTES / 1e9:.0f} GB mbox of {number:,} messages", str(run)


def _files(folder: Path) -> int:
    return sum(map(Path.is_file, folder.rglob("*")))
