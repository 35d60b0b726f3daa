"""Titles and reporting lines in a CSV file, as spreadsheets save it."""

import csv
import io
import re
from pathlib import Path

from bs4.dammit import UnicodeDammit

from ...common.errors import LetterbookError

_HEADINGS = {
    "person": "person|name|full name|employee|who",
    "address": "e ?mail|(e ?mail )?address",
    "title": "title|job title|position|post|role",
    "manager": "manager|reports to|supervisor|line manager|boss",
    "since": "since|from|start|start date|started|date from",
    "until": "until|to|end|end date|ended|date to",
}


def read_sheet(path: Path) -> dict[int, dict[str, str]]:
    """The filled rows under the headings, by line number."""
    text = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        try:
            headings = next((found for cells in reader if (found := _headings(cells))), None)
            rows = [(reader.line_num, [" ".join(cell.split()) for cell in cells]) for cells in reader]
        except csv.Error as error:
            raise LetterbookError(f"{path}, line {reader.line_num}: {error}; save it as CSV again.") from None
        if headings:
            return {
                line: dict.fromkeys(_HEADINGS, "") | dict(zip(headings, cells, strict=False))
                for line, cells in rows
                if any(cells) and _headings(cells) != headings
            }
    raise LetterbookError(
        f"{path} has no row of headings; save it as CSV with person, title, manager, since and until."
    )


def _headings(cells: list[str]) -> list[str] | None:
    typed = [" ".join(re.findall(r"[a-z]+", cell.lower())) for cell in cells]
    names = [next((name for name, forms in _HEADINGS.items() if re.fullmatch(forms, each)), "") for each in typed]
    return names if {"person", "address"} & set(names) and {"title", "manager"} & set(names) else None
