"""Mail as mbox files, as .eml files, and as a BagIt bag."""

import hashlib
import re
from collections.abc import Iterable
from datetime import date
from importlib.metadata import version
from itertools import groupby
from pathlib import Path

from .copies import OpenCopy, OpenMail

_FROM_LINE = re.compile(rb"(?<=[\r\n])(>*From )")
_LINE_END = re.compile(rb"\r\n|\n|\r")
_MAILDIR_PARTS = ("cur", "new", "tmp")


def write_mbox(mail: Iterable[OpenCopy], path: Path) -> None:
    path.mkdir()
    for place, copies in groupby(mail, key=lambda copy: copy.place):
        file = path / f"{place}.mbox"
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("ab") as mailbox:
            mailbox.writelines(map(_in_envelope, copies))


def write_eml(mail: Iterable[OpenCopy], path: Path) -> None:
    path.mkdir()
    for copy in mail:
        folder = path / copy.place
        # A reader would take such a folder for part of a Maildir, and its parent for the folder.
        folder = folder / "cur" if folder.name in _MAILDIR_PARTS else folder
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / f"{copy.position + 1:06}.eml").open("xb") as file:
            file.write(copy.raw)


def write_bag(mail: OpenMail, path: Path) -> None:
    """Version 0.97, since validators disagree on how 1.0 writes a % in a name. The bagit package has no wheel."""
    path.mkdir()
    write_eml(mail, path / "data")
    payload = sorted(file for file in (path / "data").rglob("*") if file.is_file())
    tags = {
        "bagit.txt": "BagIt-Version: 0.97\nTag-File-Character-Encoding: UTF-8\n",
        "bag-info.txt": (
            f"Bag-Software-Agent: Letterbook {version('letterbook')}\nBagging-Date: {date.today()}\n"
            f"External-Identifier: {mail.archive.id}\n"
            f"Payload-Oxum: {sum(file.stat().st_size for file in payload)}.{len(payload)}\n"
        ),
        "manifest-sha256.txt": _manifest(path, payload),
    }
    for name, text in tags.items():
        (path / name).write_bytes(text.encode())
    (path / "tagmanifest-sha256.txt").write_bytes(_manifest(path, [path / name for name in tags]).encode())


def _manifest(bag: Path, files: list[Path]) -> str:
    return "".join(f"{hashlib.sha256(f.read_bytes()).hexdigest()}  {f.relative_to(bag).as_posix()}\n" for f in files)


def _in_envelope(copy: OpenCopy) -> bytes:
    """A message from an mbox is already as an mbox needs it. Any other gains what the mboxrd dialect asks for."""
    raw = copy.raw.removeprefix(b"\xef\xbb\xbf").lstrip()
    end = found[0] if (found := _LINE_END.search(raw)) else b"\n"
    if not raw.startswith(b"From ") or raw[5:].lstrip().startswith(b":"):
        raw = f"From - {copy.sent_at.ctime() if copy.sent_at else ''}".encode() + end + _FROM_LINE.sub(rb">\1", raw)
    return raw + (b"" if raw.endswith((b"\n", b"\r")) else end) + end
