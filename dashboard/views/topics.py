"""Topics, and whom people relied on for one."""

from pathlib import Path

from ... import explore
from .. import controls, filters, links
from ..markup import joined, small, title
from ..tables import MESSAGE_COLUMNS, expertise_columns, table

_FEW = 15


def show(archive: Path) -> None:
    topics = explore.topics(archive, limit=None)
    topic = controls.given("topic")
    known = topics[topics.id == topic]
    if len(known):
        terms = ", ".join(known.terms.iloc[0])
        size = links.link(f"{known.messages.iloc[0]:,} messages", "search", topic=topic)
        title(known.name.iloc[0], joined([size, terms, links.link("Draw its network", "network", topic=topic)], " · "))
        filters.histogram(archive, {"messages": {"topic": topic}})
    else:
        title("Topics and their experts")
        controls.text("topic", "Whom did people rely on for…", "Any words, or choose a topic below")
    if topic:
        _experts(archive, topic)
        return
    columns = {
        "Topic": lambda row: links.link(row.name, "topics", topic=row.id),
        "Telling words": lambda row: small(joined(row.terms)),
        "Messages": lambda row: links.count(row.messages, topic=row.id),
    }
    table("Topics", topics, columns, "Groups of messages with like words, the largest first.", most=300, tall=True)


def _experts(archive: Path, topic: str) -> None:
    table(
        "Experts",
        explore.experts(archive, topic, _FEW),
        {
            "Name": lambda row: links.person(row.id, row.name) + small(row.signed_title or row.role),
            **expertise_columns(lambda row: {"who": row.id, "topic": topic}),
        },
        "Expertise weighs a person's statements and answers. Trust is the share of the requests that they were sent; "
        "it is no judgement of character.",
        whole=lambda: explore.experts(archive, topic, None),
        tall=True,
    )
    table(
        "Most typical messages",
        explore.topic_messages(archive, topic, _FEW),
        MESSAGE_COLUMNS,
        whole=lambda: explore.topic_messages(archive, topic, None),
        tall=True,
    )
