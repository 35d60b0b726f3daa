"""People, their circles and topics, and the entities that they mention."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .options import listing, say, show

if TYPE_CHECKING:
    import pandas as pd

_CITED = ["messages", "first_seen", "last_seen", "cite"]
_EXPERTISE = ["expertise", "statements", "answers", "replies", "trust", "requests_received", "requests"]
_CAUTIONS = {
    "titles": " (as they signed)",
    "roles": " (inferred)",
    "relationships": " (inferred; a confidence under 0.5 is only a lead)",
}
_CITATIONS = 2
_TOPICS_SHOWN = 10


@click.command()
@click.argument("search", nargs=-1)
@click.option("--role", help="Such as director, coordinator, assistant, adviser or specialist.")
@click.option("--organisation", metavar="DOMAIN", help="Only those whose main address is in this domain.")
@click.option("--circle", metavar="ID", help="Only the members of this circle.")
@click.option(
    "--by", type=click.Choice(["messages", "seniority", "betweenness"]), default="messages", help="The order."
)
@listing()
def people(
    search: tuple[str, ...],
    role: str | None,
    organisation: str | None,
    circle: str | None,
    by: str,
    archive: Path,
    form: str,
    limit: int,
) -> None:
    """List people, those with most mail first. SEARCH is part of a name or an address."""
    from .. import explore

    rows = explore.people(archive, " ".join(search), role, organisation, circle, by, limit)
    between = ["betweenness", "go_between"] if by == "betweenness" else []
    show(rows, form, ["id", "name", "address", "messages", "role", "seniority", "signed_title", *between], widest=40)


@click.command()
@click.argument("who", nargs=-1, required=True)
@listing(limit=None)
def person(who: tuple[str, ...], archive: Path, form: str, limit: int | None) -> None:
    """Show who someone was, with messages to cite. WHO is a name, an address or an id.

    As csv or jsonl, each row is one finding, and `section` says of what kind.
    """
    import pandas as pd

    from .. import explore

    about = explore.person(archive, " ".join(who))
    sections = {name: (rows[:limit], columns) for name, (rows, columns) in _sections(archive, about.id[0]).items()}
    if form != "table":
        tables = {"person": about, **{name: rows for name, (rows, _) in sections.items()}}
        records = [{"section": name, **row} for name, rows in tables.items() for row in rows.to_dict("records")]
        show(pd.DataFrame(records, dtype=object), form)
        return
    say("\n".join(_summary(about.iloc[0].dropna())))
    for name, (rows, columns) in sections.items():
        if len(rows):
            say(f"\n{name.capitalize()}{_CAUTIONS.get(name, '')}")
            show(_with_citations(rows), form, columns)


def _sections(archive: Path, id: str) -> dict[str, tuple[pd.DataFrame, list[str] | None]]:
    """What the jobs that have run can tell, with the columns to print."""
    from .. import explore

    jobs = explore.status(archive).jobs
    sections: dict[str, Any] = {"addresses": (explore.addresses(archive, id), None)}
    if "roles" in jobs:
        sections |= {
            "titles": (explore.titles(archive, id), ["title", *_CITED]),
            "roles": (explore.roles(archive, id), ["role", "sphere", "first_seen", "last_seen", "reason", "cite"]),
            "marks": (explore.profile(archive, id).dropna(subset="mark"), None),
            "writing for others": (explore.proxies(archive, id), ["writer", "on_behalf_of", "signs", *_CITED]),
        }
    if "relationships" in jobs:
        columns = ["relationship", "other", "confidence", "basis", *_CITED]
        sections["relationships"] = (explore.relationships(archive, id), columns)
    if "expertise" in jobs:
        sections["topics"] = (explore.person_topics(archive, id, _TOPICS_SHOWN), ["id", "topic", *_EXPERTISE, "cite"])
    return sections


def _summary(about: pd.Series) -> list[str]:
    kind = "sender of bulk mail" if about.get("bulk_sender") else about.kind
    lines = [f"{about['name']} ({kind}{', mailbox held' if about.custodian else ''}, id {about.id})"]
    if "role" in about:
        lines.append(f"Role: {about.role}{'; a go-between' if about.get('go_between') else ''}")
    if "named_by" in about:
        lines.append(
            f"Seniority: {about.seniority:.1f}, where 0 is the mean "
            f"(written to by {about.writers:.0f} people, and named by {about.named_by:.0f} in mail to others)"
        )
    if "requests_traceable" in about:
        lines.append(
            f"Where the archive can tell: answered {about.requests_answered} of {about.requests_traceable} requests, "
            f"and reported {about.promises_done} of {about.promises_traceable} promises done"
        )
    return lines


def _with_citations(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.assign(cite=[ids[:_CITATIONS] for ids in rows.examples]) if "examples" in rows else rows


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("topic", nargs=-1, required=True)
@listing()
def experts(topic: tuple[str, ...], archive: Path, form: str, limit: int) -> None:
    """List whom people relied on for TOPIC: any words, a search, or an id from `topics`.

    Expertise counts a person's statements on it, their answers and the replies that they drew, each by how well it
    matches. Trust is the share of the requests on it that they were sent.
    """
    from .. import explore

    rows = explore.experts(archive, " ".join(topic), limit)
    show(_with_citations(rows) if form == "table" else rows, form, ["name", *_EXPERTISE, "role", "cite"])


@click.command()
@click.argument("search", nargs=-1)
@listing()
def topics(search: tuple[str, ...], archive: Path, form: str, limit: int) -> None:
    """List topics, the largest first. SEARCH is part of a name or a term."""
    from .. import explore

    show(explore.topics(archive, " ".join(search), limit), form)


@click.command()
@listing()
def circles(archive: Path, form: str, limit: int) -> None:
    """List the groups of people who write mostly to each other."""
    from .. import explore

    show(explore.circles(archive, limit), form)


@click.command()
@click.argument("search", nargs=-1)
@click.option("--kind", help="person, organisation or place.")
@listing()
def entities(search: tuple[str, ...], kind: str | None, archive: Path, form: str, limit: int) -> None:
    """List the people, organisations and places that `analyze entities` found. SEARCH is part of a name."""
    from .. import explore

    show(explore.entities(archive, " ".join(search), kind, limit), form, ["id", "name", "kind", "messages"])
