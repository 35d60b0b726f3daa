"""A matter's outcome, story and spread as one self-contained document, with its sources."""

from collections.abc import Iterator

import pandas as pd

from .choices import one_of
from .citations import citations, moment, sender
from .decisions import decisions, outcome
from .documents import Block, as_html, as_markdown
from .matter import matter
from .reader import Folder
from .restrictions import unquotable
from .spread import spread
from .trace import trace

_WRITERS = {"html": as_html, "markdown": as_markdown}
_RULINGS = 3
_LONGEST_QUOTE = 4000
_CAUTION = (
    "Letterbook chose these sentences and named their parts, and it errs: read a source before you cite it. "
    "What was said outside this archive's mail is not here, and to be sent a message is not to have read it."
)


def dossier(archive: Folder, topic: str, form: str = "html", limit: int | None = 30) -> str:
    """`form` is "html" or "markdown"; `limit` is the most steps in the story. Withheld mail is left out."""
    return _WRITERS[one_of(list(_WRITERS), form, "form")](_blocks(archive, topic, limit))


def _blocks(archive: Folder, topic: str, limit: int | None) -> Iterator[Block]:
    rulings, steps, told = decisions(archive, topic, _RULINGS), trace(archive, topic, limit), spread(archive, topic)
    closed = unquotable(archive, {*rulings.id, *steps.id, *told.id})
    outcome_closed = bool(closed.intersection(rulings.id[:1]))
    # A less likely ruling must not stand in for one that is withheld.
    rulings = rulings[:0] if outcome_closed else rulings
    rulings, steps, told = (rows[~rows.id.isin(closed)] for rows in (rulings, steps, told))
    sources = citations(archive, [*rulings.id, *steps.id, *told.id])
    number = {id: place for place, id in enumerate(sources.index, 1)}

    yield Block("title", topic)
    yield Block("text", f"Messages on the matter: {len(matter(archive, topic).mail):,}. {_CAUTION}")
    if closed:
        yield Block("text", f"Messages left out because they are restricted or redacted: {len(closed):,}.")
    yield Block("section", "Outcome")
    yield Block("text", "It is in a message that is withheld." if outcome_closed else outcome(archive, topic))
    for rank, ruling in enumerate(rulings.itertuples()):
        yield Block("heading", _heading(ruling, f"less likely: {ruling.outcome}" if rank else ruling.outcome))
        yield Block("quote", ruling.sentence, number[ruling.id])
        yield Block("text", f"Why it ranks here: {ruling.why}.")
        if not rank:
            cut = len(ruling.text) > _LONGEST_QUOTE
            yield Block("text", f"The sender's own words, {'as they begin' if cut else 'in full'}:")
            yield Block("quote", ruling.text[:_LONGEST_QUOTE] + " […]" * cut, number[ruling.id])
    if len(steps):
        yield Block("section", "The story")
    for step in steps.itertuples():
        yield Block("heading", _heading(step, step.part))
        yield Block("quote", step.sentence, number[step.id])
    if len(told):
        yield Block("section", "Who first wrote of it or was sent word")
    for id, people in told.groupby("id", sort=False):
        yield Block("text", _passing(people), number[id])
    if len(sources):
        yield Block("section", "Sources")
    yield from (Block("source", citation, number[id]) for id, citation in sources.items())


def _heading(message: pd.Series, part: str) -> str:
    return (
        f"{moment(message.sent_at)}, {sender(message.sender)}: {part}{' (recovered from a quote)' * message.recovered}"
    )


def _passing(people: pd.DataFrame) -> str:
    """What one message adds to the spread."""
    wrote, sent = people[people.how == "wrote"], people[people.how != "wrote"]
    clauses = [f"{name} wrote of it" for name in wrote.person]
    if len(sent):
        clauses.append(f"{sender(sent.through.iloc[0])} sent word to {'; '.join(sent.person)}")
    return f"{moment(people.sent_at.iloc[0])}: {'. '.join(clauses)}."
