"""Tables as text. Mail stays text in each: no formula for a spreadsheet, no escape sequence for a terminal."""

import json
import re
from datetime import datetime
from typing import Any

import pandas as pd
from tabulate import tabulate

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@]")


def as_csv(table: pd.DataFrame) -> str:
    def cell(value: Any) -> Any:
        value = _flat(value)
        return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value

    cells = pd.DataFrame([[cell(value) for value in row] for row in _rows(table)], columns=table.columns, dtype=object)
    return cells.to_csv(index=False, lineterminator="\n")


def as_jsonl(table: pd.DataFrame) -> str:
    records = (dict(zip(table.columns, row, strict=True)) for row in _rows(table))
    return "".join(f"{_json(record)}\n" for record in records)


def as_table(table: pd.DataFrame, widest: int | None = None) -> str:
    def cell(value: Any) -> str:
        if isinstance(value, datetime):
            return f"{value:%Y-%m-%d %H:%M}"
        text = " ".join(
            str("" if value is None else round(value, 3) if isinstance(value, float) else _flat(value)).split()
        )
        return text if widest is None or len(text) <= widest else f"{text[: widest - 1]}…"

    cells = [[cell(value) for value in row] for row in _rows(table)]
    return tabulate(cells, headers=list(table.columns), disable_numparse=True) + "\n"


def printable(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text)


def _rows(table: pd.DataFrame) -> list[list[Any]]:
    return table.astype(object).where(table.notna(), None).to_numpy().tolist()


def _flat(value: Any) -> Any:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return ", ".join(value)
    return (
        _json(value) if isinstance(value, list | dict) else value.isoformat() if isinstance(value, datetime) else value
    )


def _json(value: Any) -> str:
    return json.dumps(value, default=lambda other: other.isoformat() if hasattr(other, "isoformat") else str(other))
