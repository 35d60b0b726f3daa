"""`ingest` beside mu, and `build` beside notmuch (Debian: maildir-utils, notmuch)."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import Run, letterbook, timed


def beside_mu(tree: Path, work: Path) -> Iterator[tuple[str, str]]:
    mail = _maildir(tree, work / "maildir")
    with TemporaryDirectory(dir=work) as scratch:
        timed("mu", "init", f"--muhome={scratch}/mu", f"--maildir={mail}")
        _cache(mail)
        mu = timed("mu", "index", "--quiet", f"--muhome={scratch}/mu")
        _cache(mail)
        ingest = letterbook("ingest", mail, "--archive", Path(scratch, "archive"))
    yield "`mu index`", str(mu)
    yield "`ingest`", _beside(ingest, mu, "mu")


def beside_notmuch(tree: Path, work: Path) -> Iterator[tuple[str, str]]:
    """Leaves the archive in `work / "enron"`."""
    mail = _maildir(tree, work / "maildir")
    with TemporaryDirectory(dir=work) as scratch:
        Path(scratch, "config").write_text(f"[database]\npath={scratch}\nmail_root={mail}\n")
        _cache(mail)
        notmuch = timed("notmuch", f"--config={scratch}/config", "new", "--quiet")
    shutil.rmtree(work / "enron", ignore_errors=True)
    _cache(mail)
    build = letterbook("build", mail, "--archive", work / "enron")
    yield "`notmuch new`", str(notmuch)
    yield "`build`", _beside(build, notmuch, "notmuch")
    yield "of that, the acts job", f"{build.job_seconds('acts'):,.0f} s"


def _maildir(tree: Path, mail: Path) -> Path:
    """mu reads only what lies in a folder named cur."""
    if not mail.exists():
        for file in filter(Path.is_file, tree.rglob("*")):
            folder = mail / file.parent.relative_to(tree) / "cur"
            folder.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, folder / file.name)
    return mail


def _cache(mail: Path) -> None:
    """So that each tool finds the files in the page cache."""
    for file in filter(Path.is_file, mail.rglob("*")):
        file.read_bytes()


def _beside(ours: Run, peer: Run, name: str) -> str:
    return f"{ours}: {peer.seconds / ours.seconds:.2f} times as fast as {name}"
