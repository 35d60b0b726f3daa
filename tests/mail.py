"""Small mail for tests."""

import hashlib
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

from letterbook import explore
from letterbook.archive.parsed import parse_rows
from letterbook.ingest.assemble import assemble

ADA = "Ada Quill <ada@mill.example>"
BEN = "Ben Thackray <ben@mill.example>"
CLEO = "Cleo Varga <cleo@mill.example>"
START = datetime(2021, 3, 1, 9, tzinfo=UTC)


def message(body="Hello.", *, sender=ADA, to=BEN, subject="Weir", hours=0.0, id=None, reply_to=None, **headers):
    """A message sent `hours` after START. Other headers are keywords, with _ for -; None leaves one out."""
    headers = {
        "From": sender,
        "To": to,
        "Subject": subject,
        "Date": format_datetime(START + timedelta(hours=hours)),
        "Message-ID": id and f"<{id}>",
        "In-Reply-To": reply_to and f"<{reply_to}>",
        **{name.replace("_", "-"): value for name, value in headers.items()},
    }
    head = "".join(f"{name}: {value}\n" for name, value in headers.items() if value is not None)
    return head.encode() + b"\n" + (body if isinstance(body, bytes) else body.encode()) + b"\n"


def mbox(*messages):
    return b"".join(b"From someone Mon Mar  1 09:00:00 2021\n" + raw + b"\n" for raw in messages)


def folder(path, *messages):
    path.mkdir(parents=True, exist_ok=True)
    for number, raw in enumerate(messages):
        (path / f"{number}.eml").write_bytes(raw)
    return path


def assembled(*copies):
    """The tables that ingest makes of raw messages, each alone or as (folder, raw)."""
    evidence = []
    for copy in copies:
        place, raw = copy if isinstance(copy, tuple) else ("mail", copy)
        digest = hashlib.sha256(raw).hexdigest()
        source = f"/{place}/{digest[:8]}"
        found = {"source": source, "position": 0, "folder": place.rpartition("/")[2], "problem": None}
        evidence.append({"id": source, "sha256": digest, "raw": raw, **found})
    return assemble(parse_rows(evidence))


def rows(archive, cypher):
    """A query's answer as a set of tuples."""
    table = explore.reader.query(archive, cypher)
    return set(table.astype(object).where(table.notna(), None).itertuples(index=False, name=None))
