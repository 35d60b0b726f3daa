"""Mail as mbox files, as .eml files, and as a BagIt bag."""

import re
from collections.abc import Iterable
from importlib.metadata import version
from itertools import groupby
from pathlib import Path

import bagit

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
    write_eml(mail, path)
    about = {"Bag-Software-Agent": f"Letterbook {version('letterbook')}", "External-Identifier": mail.archive.id}
    bagit.make_bag(str(path), about, checksums=["sha256"])


def _in_envelope(copy: OpenCopy) -> bytes:
    """A message from an mbox is already as an mbox needs it. Any other gains what the mboxrd dialect asks for."""
    raw = copy.raw.removeprefix(b"\xef\xbb\xbf").lstrip()
    end = found[0] if (found := _LINE_END.search(raw)) else b"\n"
    if not raw.startswith(b"From ") or raw[5:].lstrip().startswith(b":"):
        raw = f"From - {copy.sent_at.ctime() if copy.sent_at else ''}".encode() + end + _FROM_LINE.sub(rb">\1", raw)
    return raw + (b"" if raw.endswith((b"\n", b"\r")) else end) + end
