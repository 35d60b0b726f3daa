"""The few messages that each one could answer, so that the work grows in step with the archive."""

import numpy as np
import pandas as pd

from ...common.frames import seconds
from ...common.overlap import overlap
from ...common.text import bare_subject, marked_forward, marked_reply
from ...ingest.matching import CLOCK_ERROR
from ..similarity import neighbours

_SAME_SUBJECT_BEFORE = 12
_BEST_QUOTED = 5


def describe(messages: pd.DataFrame, excerpts: pd.DataFrame, quotations: pd.DataFrame) -> pd.DataFrame:
    """What linking needs of each message, by its position in `messages`, which is in time order."""
    position = pd.Series(np.arange(len(messages)), messages.id)
    answered = excerpts[excerpts.kind == "reply"]
    nearest, next_nearest = (answered[answered.level == level].set_index("message") for level in (0, 1))
    subjects = [bare_subject(subject).lower() for subject in messages.subject.tolist()]
    table = pd.DataFrame({"id": messages.id, "text": messages.text, "subject": pd.array(subjects, dtype="str")})
    senders = pd.Index(messages.sender.dropna().unique())
    series = table.subject.str.extract(r"^\[[^\]]*?\b(\d{1,3})/(\d{1,3})\]").astype(float)
    quoted = quotations[(quotations.level == 0) & ~quotations.forwarded].set_index("message").quoted
    return table.assign(
        topic=np.where(table.subject == "", -1, pd.factorize(table.subject.str.replace(r"\W", "", regex=True))[0]),
        person=messages.sender,
        sender=senders.get_indexer(messages.sender),
        second=seconds(messages.sent_at),
        recovered=messages.recovered,
        marked_reply=[marked_reply(subject) for subject in messages.subject.tolist()],
        marked_forward=[marked_forward(subject) for subject in messages.subject.tolist()],
        excerpt=table.id.map(nearest.text).astype("str").fillna(""),
        older_excerpt=table.id.map(next_nearest.text).astype("str").fillna(""),
        has_excerpt=table.id.map(nearest.level).notna(),
        whole=table.id.map(nearest.whole).eq(True),
        quoted_sender=senders.get_indexer(table.id.map(nearest.sender).astype("str")),
        quoted_second=table.id.map(seconds(nearest.stated_at)).astype(float),
        quoted=table.id.map(quoted).map(position).fillna(-1).astype(int),
        part=series[0],
        parts=series[1],
    )


def candidates(mail: pd.DataFrame, children: np.ndarray) -> pd.DataFrame:
    """A `row` for a message among `children`, an `other` that it could answer, and how their words overlap."""
    held = mail[~mail.recovered]
    rows = held.index.to_numpy()
    asked = mail.iloc[children]
    quoting = _overlap(asked.excerpt, held.text, "")
    in_series = held.parts.notna() & ~held.marked_reply
    series = held.groupby([held.sender.where(in_series), held.parts, _sitting(held)]).ngroup().fillna(-1).astype(int)
    pairs = pd.concat(
        [
            quoting.sort_values("shared", ascending=False, kind="stable").groupby("row").head(_BEST_QUOTED),
            pd.DataFrame({"row": asked.index, "other": asked.quoted}),
            neighbours(rows, held.topic.to_numpy(), range(1, _SAME_SUBJECT_BEFORE + 1)),
            neighbours(rows, held.topic.to_numpy(), range(-1, 0)),
            neighbours(rows, held.sender.to_numpy(), range(1, 2)),
            _first_in_group(held[held.topic >= 0], held.topic),
            _first_in_group(held[series >= 0].sort_values("part", kind="stable"), series),
            _latest_by_quoted_sender(asked, held),
        ]
    )[["row", "other"]]
    pairs = pairs[pairs.row.isin(children) & pairs.other.isin(rows) & (pairs.row != pairs.other)].drop_duplicates()
    second = mail.second.to_numpy()
    pairs = pairs[~(second[pairs.other] - second[pairs.row] > CLOCK_ERROR.total_seconds())]
    for shared in (
        quoting,
        _overlap(asked.older_excerpt, held.text, "older_"),
        _overlap(asked.older_excerpt, held.excerpt, "chain_"),
    ):
        pairs = pairs.merge(shared, how="left")
    return pairs.fillna(0).sort_values(["row", "other"], ignore_index=True)


def _overlap(excerpts: pd.Series, texts: pd.Series, prefix: str) -> pd.DataFrame:
    found = overlap(excerpts, texts)
    measures = found[["shared", "of_excerpt", "of_text"]].add_prefix(prefix)
    return measures.assign(row=excerpts.index[found.excerpt], other=texts.index[found.text])


def _sitting(held: pd.DataFrame) -> pd.Series:
    """A number that changes whenever a sender pauses for an hour."""
    return (held.second.groupby(held.sender).diff() > 3600).groupby(held.sender).cumsum()


def _first_in_group(rows: pd.DataFrame, groups: pd.Series) -> pd.DataFrame:
    return pd.DataFrame({"row": rows.index, "other": rows.index.to_series().groupby(groups).transform("first")})


def _latest_by_quoted_sender(asked: pd.DataFrame, held: pd.DataFrame) -> pd.DataFrame:
    asking = pd.DataFrame({"row": asked.index, "sender": asked.quoted_sender})[asked.quoted_sender >= 0]
    written = pd.DataFrame({"other": held.index, "sender": held.sender})
    latest = pd.merge_asof(asking, written, left_on="row", right_on="other", by="sender", allow_exact_matches=False)
    return latest.dropna().astype(int)
