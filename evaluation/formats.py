"""The readers against public test files, on the values that two other readers agree on."""

import json
import tarfile
import tempfile
from datetime import UTC
from pathlib import Path
from typing import Any

import pandas as pd

from ..ingest.parse import parse
from ..ingest.sources import find_items

_FIELDS = ("messages", "subject", "sender", "date_utc", "attachments")


def evaluate(data: Path) -> pd.DataFrame:
    """The share of the mail files that agree on every expected value."""
    compared = compare(data)
    agree = compared.groupby("path").agrees.all()
    by_format = agree.groupby(agree.index.str.replace("/.*", "", regex=True)).mean()
    figures = {"mail files": len(agree), "files that agree": agree.mean()}
    figures |= {f"{name} files that agree": share for name, share in by_format.items()}
    return pd.DataFrame(
        [(f"formats: {name}", "default", figure) for name, figure in figures.items()],
        columns=["measure", "method", "value"],
    )


def compare(data: Path) -> pd.DataFrame:
    """A row for each expected value of each file, with what was found."""
    rows = []
    with tempfile.TemporaryDirectory() as folder, tarfile.open(data / "formats.tar.xz") as tar:
        tar.extractall(folder, filter="data")
        for expected in map(json.loads, (data / "formats.expected.jsonl").read_bytes().splitlines()):
            # Of a file with no mail in it, only that is compared.
            fields = ["messages"] if expected.get("messages") == 0 else [name for name in _FIELDS if name in expected]
            found = _read(Path(folder, "formats", expected["path"])) if fields else {}
            for name in fields:
                agrees = _plain(expected[name]) == _plain(found.get(name))
                rows.append((expected["path"], name, expected[name], found.get(name), agrees))
    return pd.DataFrame(rows, columns=["path", "field", "expected", "found", "agrees"])


def _read(path: Path) -> dict[str, Any]:
    """How many messages the file holds, and the values of the first."""
    messages = [item for item in find_items(path) if not item.problem]
    if not messages:
        return {"messages": 0}
    first = parse(min(messages, key=lambda item: item.position).raw)
    return {
        "messages": len(messages),
        "subject": first.subject,
        "sender": first.parties[0][2],
        "date_utc": first.stated_at and f"{first.stated_at.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}",
        "attachments": len(first.attachments),
    }


def _plain(found: object) -> str:
    return "" if found is None else " ".join(str(found).split())
