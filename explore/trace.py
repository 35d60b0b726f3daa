"""The story of a matter: who proposed, objected, amended, decided and carried out."""

import re

import numpy as np
import pandas as pd

from .choices import one_of
from .decisions import decisions
from .matter import CITED, SURE, Matter, matter, naming_sentence, sentence_at
from .reader import Folder, per_edition
from .wording import OBJECTION, SCHEDULING, SLIP

PARTS = (
    "first mention",
    "opened a thread",
    "proposed",
    "objected",
    "amended",
    "decided",
    "reported outcome",
    "carried out",
)

_PART_OF_ACT = {"propose": "proposed", "refuse": "objected", "amend": "amended", "done": "carried out"}
# When a long debate is cut short: the steps of each part that are kept for each proposal.
_ROOM = {"objected": 2.0, "amended": 0.5, "decided": 0.25, "reported outcome": 0.25, "carried out": 0.5}
_SHARE_OF_BEST = 0.8
"""A story tells only of the rulings that score nearly as well as the best."""
_PLAIN_WORDS = 1.5
"""The weight of "I object", beside an act's confidence."""
_STEP = ["id", "part", "sentence", "confidence"]
_OBJECTION = re.compile(OBJECTION)


def trace(archive: Folder, topic: str, limit: int | None = 30, part: str | None = None) -> pd.DataFrame:
    """The `limit` weightiest steps in time order, each with its `part` and `sentence`.

    `confidence` is that of the act, and null for a step that rests on something else.
    """
    steps = _steps(archive, topic)
    if part:
        steps = steps[steps.part == one_of(PARTS, part, "part")]
    chosen = _weightiest_first(steps.reset_index(drop=True))[:limit]
    chosen = chosen.assign(order=chosen.part.map(PARTS.index)).sort_values(["place", "order"])
    return chosen[[*CITED, *_STEP[1:]]].reset_index(drop=True)


@per_edition
def _steps(archive: Folder, topic: str) -> pd.DataFrame:
    about, rulings = matter(archive, topic), decisions(archive, topic, None)
    rulings = rulings[rulings.score >= _SHARE_OF_BEST * rulings.score.max()]
    settled = about.mail.place[rulings.id.iloc[0]] if len(rulings) else None
    ruled = rulings.assign(part=np.where(rulings.reported, "reported outcome", "decided"), weight=rulings.score)
    moves = _moves(about, settled)
    moves = moves[~moves.id.isin(rulings.id)]
    first, openings = _first_mention(about), _openings(about)
    openings = openings[~openings.id.isin([*first.id, *moves.id, *rulings.id])]
    steps = pd.concat([each.reindex(columns=[*_STEP, "weight"]) for each in (ruled, first, moves, openings)])
    return steps.astype({"id": "str", "confidence": float, "weight": float}).join(about.mail, on="id")


def _weightiest_first(steps: pd.DataFrame) -> pd.DataFrame:
    """The parts take turns, and within a part nobody is heard twice before everyone has been heard once."""
    steps = steps.sort_values(["weight", "place"], ascending=[False, True])
    repeats = steps.groupby(["part", "sender_id"], dropna=False).cumcount()
    steps = steps.loc[repeats.sort_values(kind="stable").index]
    turn = steps.groupby("part").cumcount() / steps.part.map(_ROOM).astype(float).fillna(1)
    return steps.loc[turn.sort_values(kind="stable").index]


def _moves(about: Matter, settled: int | None) -> pd.DataFrame:
    """Proposals, objections, amendments and work done: of each, a message's weightiest sentence."""
    mail, acts = about.mail, about.acts
    acts = acts[acts.act.isin(_PART_OF_ACT) & (acts.confidence >= SURE)]
    moves = pd.concat([acts.assign(part=acts.act.map(_PART_OF_ACT)), _plain_objections(mail)], ignore_index=True)
    moves = moves.astype({"id": "str", "sentence": "str"}).join(mail, on="id")
    moves["sentence"] = moves.sentence.str.replace(r"\s+", " ", regex=True)
    named = moves.sentence.map(about.terms.named_in).astype(bool)
    arranging = moves.subject.str.contains(SCHEDULING) | moves.sentence.str.contains(SCHEDULING)
    # Work done before a ruling does not carry it out, and what is proposed after one is mostly about details.
    after = moves.place > (np.inf if settled is None else settled)
    in_season = (moves.part == "carried out") == after
    fitting = (moves.central & in_season) | (named & (after | (moves.part != "carried out")))
    replies = moves.id.map(mail.parent.value_counts()).fillna(0)
    opens = ~moves.parent.isin(mail.index)
    moves["weight"] = (
        moves.confidence.fillna(_PLAIN_WORDS) + (named + in_season / 2 + opens / 2 + np.log1p(replies) / 2) / 2
    )
    slip = (moves.part == "amended") & moves.sentence.str.contains(SLIP)
    moves = moves[~slip & fitting & ~moves.bulk & (~arranging | moves.confidence.isna())]
    moves = moves.sort_values("weight", ascending=False, kind="stable")
    return moves.drop_duplicates(["id", "part"]).drop_duplicates(["sender_id", "sentence"])


def _plain_objections(mail: pd.DataFrame) -> pd.DataFrame:
    rows = [
        (id, "objected", sentence_at(text, found.start())[1])
        for id, text in mail.text[~mail.bulk & mail.text.str.contains(OBJECTION)].items()
        for found in _OBJECTION.finditer(text)
    ]
    return pd.DataFrame(rows, columns=["id", "part", "sentence"])


def _first_mention(about: Matter) -> pd.DataFrame:
    first = about.mail[about.mail.matches].head(1)
    return _shown(about, first).assign(part="first mention", weight=0)


def _openings(about: Matter) -> pd.DataFrame:
    """The first message under each subject that names the matter, weighed by how many follow it."""
    subjects = about.titles[~about.mail.bulk[about.titles.index] & ~about.titles.str.contains(SCHEDULING)].str.lower()
    first = subjects.drop_duplicates()
    return _shown(about, about.mail.loc[first.index]).assign(
        part="opened a thread", weight=subjects.value_counts()[first].tolist()
    )


def _shown(about: Matter, mail: pd.DataFrame) -> pd.DataFrame:
    """Each message with a sentence that names the matter, or else with its subject."""
    rows = [(row.Index, naming_sentence(about.terms, row.text) or row.subject) for row in mail.itertuples()]
    return pd.DataFrame(rows, columns=["id", "sentence"])
