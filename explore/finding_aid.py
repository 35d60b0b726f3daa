"""A one-page description of a collection."""

from collections.abc import Mapping
from datetime import date
from html import escape
from importlib.metadata import version

import pandas as pd

from ..analytics.custody.letters import MARK
from .coverage import span

_LISTED = 12
_STYLE = """
body { font: 14px/1.4 system-ui, sans-serif; color: #222; max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
main { columns: 2 22rem; column-gap: 3rem }
section { break-inside: avoid; padding-top: 1px }
h2 { font-size: 1rem; border-bottom: 1px solid #888; margin: 1.2rem 0 .3rem }
table { width: 100%; border-collapse: collapse }
th, td { text-align: left; vertical-align: top; padding: 1px 8px 1px 0; overflow-wrap: anywhere }
th:last-child, td:last-child { text-align: right; white-space: nowrap; padding-right: 0 }
footer { color: #555; margin-top: 1.5rem }
@media print { body { font-size: 9pt; margin: 0 } }
"""


def finding_aid(tables: Mapping[str, pd.DataFrame]) -> str:
    """Self-contained HTML about all that is in these tables. `workflow.export` leaves out what is restricted."""
    messages, copies, people = tables["messages"], tables["copies"], tables["people"].set_index("id")
    real = messages[~messages.recovered]
    months = span(
        real.sent_at.dt.strftime("%Y-%m").dropna().value_counts().rename_axis("month").reset_index(name="messages")
    )
    held = copies.drop_duplicates(["message", "custodian"])
    mail = pd.concat([messages.sender, tables["recipients"].person]).dropna()
    extent = {
        "Dates": f"{months[0]} to {months[-1]}" if months else "unknown",
        "Messages": len(real),
        "Copies of them": len(copies),
        "Undated messages": real.sent_at.isna().sum(),
        "Further messages that survive only as quotes": len(messages) - len(real),
        "Attachments": len(tables["attachments"]),
        "People, lists and robots": len(people),
        "Messages with passages withheld": tables["bodies"].body.str.contains(MARK, regex=False).sum(),
    }
    years = real.sent_at.dt.strftime("%Y").value_counts().sort_index()
    sections = [
        _section("Extent", "", pd.Series(extent)),
        _section("Whose mail", "Messages", _commonest(held.custodian.map(people.name))),
        _section("Years", "Messages", years[years.index.isin([month[:4] for month in months])]),
        _section("Folders", "Copies", _commonest(copies.folder)),
        _section("Main correspondents", "Sent or received", _commonest(mail).rename(people.name)),
        _section("Organisations", "Sent or received", _commonest(mail.map(people.organisation))),
    ]
    if "topics" in tables:
        topics = tables["topics"].set_index("name").messages.sort_values(ascending=False, kind="stable")
        sections.append(_section("Topics, as inferred", "Messages", topics[:_LISTED]))
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Collection summary</title><style>{_STYLE}</style></head>
<body><h1>Collection summary</h1><main>
{"".join(sections)}</main>
<footer>Made on {date.today()} by Letterbook {version("letterbook")}. Lists show the {_LISTED} largest.</footer>
</body></html>
"""


def _commonest(values: pd.Series) -> pd.Series:
    return values.value_counts().sort_index().sort_values(ascending=False, kind="stable")[:_LISTED]


def _section(heading: str, unit: str, values: pd.Series) -> str:
    rows = "".join(
        f"<tr><td>{escape(str(name))}</td><td>{escape(value) if isinstance(value, str) else f'{value:,}'}</td></tr>"
        for name, value in values.items()
    )
    head = f"<tr><td></td><th>{unit}</th></tr>" if unit else ""
    return f"<section><h2>{heading}</h2><table>{head}{rows}</table></section>\n" if rows else ""
