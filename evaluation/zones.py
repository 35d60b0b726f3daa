"""Scores the sender's own text, line by line, against zones that people labelled."""

import json
import math
import quopri
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import pairwise
from pathlib import Path
from typing import Any

import pandas as pd

from ..ingest.zones import split_zones

Record = dict[str, Any]

MEASURES = (
    ("Quagga, Enron", "quagga_enron", False),
    ("Quagga, Apache lists", "quagga_apache", False),
    ("Quagga, Apache lists, answers below a quote counted wrong", "quagga_apache", True),
    ("Webis, held-out half", "webis", False),
)
_DEVELOPMENT_SPLIT = "train"
_WEBIS_OWN = {"paragraph", "salutation", "closing", "section_heading", "raw_code", "log_data", "tabular"}
_QUAGGA_NOT_OWN = ("Body/Signature", "Body/Attachments")
_HEADER_START = re.compile(r"^\s*(?:-+ ?(?:Original Message|Forwarded)|(?:From|To):)", re.M | re.I)


def evaluate(data: Path) -> pd.DataFrame:
    """Own-text line F1 on each labelled file, leaving out the messages that were read during development."""
    methods = {"Letterbook": lambda body: split_zones(body).text, "Drop quoted lines and cut at a header": baseline}
    rows = []
    for title, name, strict in MEASURES:
        with (data / "zones" / f"{name}.jsonl").open(encoding="utf-8") as file:
            records = [record for record in map(json.loads, file) if is_held_out(name, record)]
        for method, own_text in methods.items():
            rows.append((f"Own-text line F1: {title}", method, line_f1(records, own_text, strict)))
    return pd.DataFrame(rows, columns=["measure", "method", "value"])


def is_held_out(name: str, record: Record) -> bool:
    """Webis has no Gmane mail in its training split, so half of its other messages serve for development too."""
    if record["split"] == _DEVELOPMENT_SPLIT:
        return False
    return name != "webis" or zlib.crc32(str(record["id"]).encode()) % 2 == 1


def baseline(body: str) -> str:
    """Drops the ">" lines, and everything from the first header block on."""
    return "\n".join(line for line in _HEADER_START.split(body)[0].split("\n") if not line.startswith(">"))


def line_f1(records: Iterable[Record], own_text: Callable[[str], str], strict: bool = False) -> float:
    """F1 over the lines of all the messages together. Unless strict, lines of unknown authorship do not count."""
    right = total = 0
    for record in records:
        expected = count_lines(own_lines(record))
        found = count_lines(own_text(record["text"].replace("\r\n", "\n")).split("\n"))
        if not strict:
            found -= count_lines(unattributed_lines(record)) & (found - expected)
        right += (expected & found).total()
        total += expected.total() + found.total()
    return 2 * right / total if total else 0.0


def count_lines(lines: Iterable[str]) -> Counter[str]:
    """The non-blank lines, compared without white space and with quoted-printable leftovers decoded."""
    text = quopri.decodestring("\n".join(lines).encode(errors="replace")).decode(errors="replace")
    return Counter(filter(None, ("".join(line.split()) for line in text.split("\n"))))


def own_lines(record: Record) -> list[str]:
    """The lines that the labels give to the sender."""
    text, spans = record["text"], sorted(record["spans"], key=lambda span: span["start"])
    lines = []
    is_own = _quagga_rule(spans) if "relations" in record else _webis_rule(spans)
    for line in re.finditer(r"^.*$", text, re.M):
        middle = line.start() + (len(line[0]) - len(line[0].lstrip()) + len(line[0].rstrip())) // 2
        lines.append(line[0] if is_own(middle, line[0]) else "")
    return lines


def unattributed_lines(record: Record) -> list[str]:
    """Quagga labels a ">" quote and the answers within or below it as one body, so it cannot say whose they are."""
    headers = sorted((span["start"], span["end"]) for span in record["spans"] if span["type"] == "Header")
    below = record["text"][headers[0][1] :].strip() if headers else ""
    return [line for line in below.split("\n") if not line.startswith(">")] if below.startswith(">") else []


def _quagga_rule(spans: list[Record]) -> Callable[[int, str], bool]:
    """Quagga has no label for a quote, so one without a header lies inside the sender's span."""
    end = min((span["start"] for span in spans if span["type"] == "Header"), default=math.inf)
    excluded = [span for span in spans if span["type"].startswith(_QUAGGA_NOT_OWN)]
    return lambda position, line: position < end and not line.startswith(">") and not _within(position, excluded)


def _webis_rule(spans: list[Record]) -> Callable[[int, str], bool]:
    """Webis labels an earlier message's text as paragraphs where it stands under a header block without quote marks."""
    content = [span for span in spans if span["type"] in _WEBIS_OWN | {"inline_headers", "quotation"}]
    headed = (
        above for above, below in pairwise(content) if above["type"] == "inline_headers" and below["type"] in _WEBIS_OWN
    )
    end = min((span["start"] for span in headed), default=math.inf)
    own = [span for span in spans if span["type"] in _WEBIS_OWN]
    return lambda position, line: position < end and _within(position, own)


def _within(position: int, spans: list[Record]) -> bool:
    return any(span["start"] <= position < span["end"] for span in spans)
