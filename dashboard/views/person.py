"""Who one person was."""

from pathlib import Path
from typing import Any

import streamlit as st

from ... import explore
from .. import controls, filters, forms, links
from ..markup import figures, gauge, joined, percent, period, small, spoken, tags, title
from ..tables import RELATIONSHIP_COLUMNS, REQUEST_COLUMNS, TASK_COLUMNS, expertise_columns, records, table

_FEW = 12
_SHARES = (
    "messages that the profile counts. With little mail, an estimate leans towards the mean over people: the tick."
)
_NO_REPLY = "no reply in this archive"


def show(archive: Path) -> None:
    (about,) = records(explore.person(archive, controls.needed("id")))
    id = about.id
    kind = about.kind != "person" and about.kind
    title(about.name, joined([about.signed_title, about.address, kind, about.custodian and "mailbox held"], " · "))
    figures(
        {
            "messages written": links.count(explore.count_messages(archive, sender=id), sender=id),
            "sent to them": links.count(explore.count_messages(archive, recipient=id), recipient=id),
            **({"role, inferred": about.role} if about.role else {}),
            **({"seniority; 0 is the mean": round(about.seniority, 2)} if about.seniority is not None else {}),
        }
    )
    sections = {
        "who they were": _identity,
        "speech acts": _acts,
        "correspondents": _ties,
        "topics": _topics,
        "requests and tasks": _work,
    }
    sections[controls.tabs("view", list(sections))](archive, about)


def _identity(archive: Path, about: Any) -> None:
    id, jobs = about.id, explore.status(archive).jobs
    filters.histogram(archive, {"written": {"sender": id}, "sent to them": {"recipient": id}})
    seen = {"Seen": lambda row: period(row.first_seen, row.last_seen)}
    cited = {"Cited": lambda row: links.cited(row.examples, row.messages)}
    left, right = st.columns(2, gap="large")
    with left:
        if "relationships" in jobs:
            about_lines = "Inferred from the mail. Confidence is the strength of the evidence, from 0 to 1."
            lines = explore.relationships(archive, id).sort_values("confidence", ascending=False, kind="stable")
            table("Relationships", lines, RELATIONSHIP_COLUMNS, about_lines)
        if "roles" in jobs and len(proxies := explore.proxies(archive, id)):
            columns = {
                "Writer": lambda row: links.person(row.writer_id, row.writer) + small(joined(row.signs)),
                "On behalf of": lambda row: links.person(row.on_behalf_of_id, row.on_behalf_of),
            }
            table("Writing for another", proxies, columns | seen | cited)
    with right:
        if "roles" in jobs:
            role = {
                "Role": lambda row: joined(
                    [row.role, tags(row.sphere == "private" and "private"), small(spoken(row.reason or ""))], " "
                )
            }
            table("Roles over time", explore.roles(archive, id), role | seen | cited, empty="Not enough mail.")
            if len(titles := explore.titles(archive, id)):
                table("Signed as", titles, {"Title": "title"} | seen | cited)
        columns = {"Address": "address", "Why it is taken for theirs": lambda row: small(row.reason)}
        table("Addresses", explore.addresses(archive, id), columns, empty="Known only by name.")
        if len(posts := explore.entered_titles(archive, id)):
            table("Titles entered by a curator", posts, {"Title": "title", "From": "since", "Until": "until"})
        forms.for_person(archive, id)


def _acts(archive: Path, about: Any) -> None:
    profile = explore.profile(archive, about.id)
    ways = {"out": "In what they wrote", "in": "In what they were sent"}
    for column, (direction, name) in zip(st.columns(2, gap="large"), ways.items(), strict=True):
        behind = {"who": about.id, "direction": direction}
        rows = profile[profile.direction == direction]
        total = links.count(rows.total.max() if len(rows) else 0, "messages", **behind)
        with column:
            table(
                name,
                rows,
                {
                    "Act": lambda row: spoken(row.act),
                    "Messages": lambda row, behind=behind: links.count(row.messages, "messages", **behind, act=row.act),
                    "Estimated share": lambda row: percent(row.share),
                    "Against everyone": lambda row: gauge(row.share or 0, row.mean),
                    "Mean": lambda row: percent(row.mean),
                    "": lambda row: tags(row.mark),
                },
                joined(["Of the", total, _SHARES], " "),
                empty="Not enough mail.",
                tall=True,
            )


def _ties(archive: Path, about: Any) -> None:
    id = about.id
    elsewhere = [
        links.link("Draw their network", "network", person=id),
        links.link("Outside organisations", "organisations", person=id),
    ]
    table(
        "Correspondents",
        explore.correspondents(archive, id, None),
        {
            "Name": lambda row: links.person(row.id, row.name),
            "Written to them": lambda row: links.count(row.sent, sender=id, recipient=row.id),
            "From them": lambda row: links.count(row.received, sender=row.id, recipient=id),
            "": lambda row: links.link("What passed between them", "relationship", id=id, other=row.id),
        },
        joined(["Most direct mail first", *elsewhere], " · "),
        tall=True,
    )


def _topics(archive: Path, about: Any) -> None:
    table(
        "Expertise and trust",
        explore.person_topics(archive, about.id, None),
        {
            "Topic": lambda row: links.link(row.topic, "topics", topic=row.id),
            **expertise_columns(lambda row: {"who": about.id, "topic": row.id}),
        },
        "Trust is the share of the requests on a topic that they were sent. It is no judgement of character.",
        tall=True,
    )


def _work(archive: Path, about: Any) -> None:
    id = about.id
    fates = explore.request_statuses(archive, to=id, kind="request")
    figures(
        {
            row.status: links.count(row.requests, "requests", to=id, kind="request", status=row.status)
            for row in records(fates)
        }
        or {"requests to them": 0}
    )
    table(
        "Requests to them with no reply in this archive",
        explore.requests(archive, to=id, status=_NO_REPLY, kind="request", limit=_FEW),
        REQUEST_COLUMNS,
        joined(
            [
                "The latest",
                links.link("All requests to them", "requests", to=id, kind="request"),
                links.link("Their own requests and promises", "requests", sender=id),
            ],
            " · ",
        ),
        whole=lambda: explore.requests(archive, to=id, status=_NO_REPLY, kind="request", limit=None),
    )
    table(
        "Tasks",
        explore.tasks(archive, person=id, limit=_FEW),
        TASK_COLUMNS,
        joined(["The largest", links.link("All their tasks", "tasks", person=id)], " · "),
        whole=lambda: explore.tasks(archive, person=id, limit=None),
    )
