"""What speaks for and against each candidate parent."""

import re
from functools import lru_cache

import numpy as np
import pandas as pd

from ...common.frames import values
from ...ingest.matching import CLOCK_ERROR
from ..acts import ACTS
from ..similarity import cosines, term_counts, tf_idf

_GREETING = 120


def features(mail: pd.DataFrame, pairs: pd.DataFrame, recipients: pd.DataFrame, people: pd.DataFrame) -> pd.DataFrame:
    numbers = mail.drop(columns=["id", "text", "subject", "excerpt", "older_excerpt", "person"]).assign(
        length=np.log1p(mail.text.str.len()),
        excerpt_length=np.log1p(mail.excerpt.str.len()),
        turn=mail[~mail.recovered].groupby("topic").cumcount(),
    )
    child, parent = (numbers.iloc[rows].reset_index(drop=True) for rows in (pairs.row, pairs.other))
    rows, others = pairs.row.to_numpy(), pairs.other.to_numpy()
    delay = (child.second - parent.second).fillna(1e8)
    same_subject = (child.topic == parent.topic) & (child.topic >= 0)
    turns = (child.turn - parent.turn).where(same_subject, 0)
    quoted_apart = (child.quoted_second - parent.second).abs()
    same_minute = (quoted_apart < CLOCK_ERROR.total_seconds()) & ((quoted_apart + 90) % 1800 < 180)
    named = child.quoted_sender >= 0
    in_series = (child.parts == parent.parts) & (child.sender == parent.sender) & ~child.marked_reply
    nothing = mail.subject.str.slice(0, 0)
    found = pd.DataFrame(
        {
            **{name: np.log1p(pairs[name]) for name in pairs if name.endswith("shared")},
            **{name: pairs[name] for name in pairs if "of_" in name},
            "matched_quote": child.quoted == pairs.other,
            "other_matched": (child.quoted >= 0) & (child.quoted != pairs.other),
            "named_author": named & (child.quoted_sender == parent.sender),
            "other_author": named & (child.quoted_sender != parent.sender),
            "named_time": same_minute,
            "named_day": quoted_apart < 36 * 3600,
            "other_time": child.quoted_second.notna() & ~same_minute,
            "same_subject": same_subject,
            "subject_cosine": cosines(tf_idf(term_counts(mail.subject, nothing)), rows, others),
            "text_cosine": cosines(tf_idf(term_counts(nothing, mail.text.str.slice(0, 2000))), rows, others),
            "previous_turn": turns == 1,
            "turns": np.log1p(turns.clip(lower=0)),
            "first_turn": same_subject & (parent.turn == 0),
            "child_first_turn": child.turn == 0,
            "delay": np.log1p(delay.abs()),
            "at_once": delay.abs() < 120,
            "stamped_later": delay < 0,
            "same_sender": child.sender == parent.sender,
            "parent_quotes_sender": parent.quoted_sender == child.sender,
            "greets_author": _greets(mail, pairs, people),
            "series": in_series,
            "series_earlier": in_series & (parent.part < child.part),
            "series_previous": in_series & (parent.part == child.part - 1),
            "series_cover": in_series & (parent.part == 0),
            "series_opening": in_series & (parent.part == 1),
            "child_later_part": (child.part > 0) & ~child.marked_reply,
            **_addressing(mail, pairs, recipients),
            **{
                f"{side}_{name}": message[name]
                for side, message in (("child", child), ("parent", parent))
                for name in ("marked_reply", "marked_forward", "has_excerpt", "whole", "length", "excerpt_length")
            },
        }
    ).astype(np.float32)
    return found.join(_among_rivals(found, pairs.row))


def act_features(mail: pd.DataFrame, pairs: pd.DataFrame, act_scores: pd.DataFrame) -> pd.DataFrame:
    scores = act_scores.set_index("id").reindex(mail.id)[list(ACTS)].to_numpy(np.float32)
    names = [f"{side}_{act}" for side in ("child", "parent") for act in ACTS]
    return pd.DataFrame(np.hstack([scores[pairs.row], scores[pairs.other]]), columns=names)


def _among_rivals(found: pd.DataFrame, child: pd.Series) -> pd.DataFrame:
    """A message has one parent, so a candidate is only as good as its lead over the others."""
    signs = found[["shared", "of_excerpt", "text_cosine", "subject_cosine", "named_time", "named_author"]].join(
        found[["greets_author", "series_cover", "series_earlier", "sent_to_author", "chain_of_excerpt"]]
    )
    rivals = (signs.groupby(child).transform("max") - signs).add_prefix("behind_in_")
    for sign in ("named_author", "greets_author", "sent_to_author", "parent_quotes_sender", "same_sender"):
        fits = (found[sign] > 0) & (found.stamped_later == 0)
        rivals[f"latest_{sign}"] = fits & (found.delay == found.delay.where(fits).groupby(child).transform("min"))
    rivals["rivals"] = np.log(child.groupby(child).transform("size"))
    return rivals.astype(np.float32)


def _greets(mail: pd.DataFrame, pairs: pd.DataFrame, people: pd.DataFrame) -> list[bool]:
    given = (
        mail.person.map(people.set_index("id").name)
        .astype("str")
        .fillna("")
        .str.lower()
        .str.replace(r"\W.*", "", regex=True)
    )
    names, openings = given.tolist(), mail.text.str.slice(0, _GREETING).tolist()
    # A message's pairs come together.
    words = lru_cache(1)(lambda row: set(re.findall(r"\w{2,}", openings[row].lower())))
    return [names[other] in words(row) for row, other in zip(values(pairs.row), values(pairs.other), strict=True)]


def _addressing(mail: pd.DataFrame, pairs: pd.DataFrame, recipients: pd.DataFrame) -> dict[str, np.ndarray]:
    """Who wrote to whom. List archives state no recipients, and then none of this is known."""
    stated = recipients[~recipients.implied]
    rows = pd.Index(mail.id).get_indexer(stated.message)
    senders = mail.drop_duplicates("person").set_index("person").sender
    key = (rows << 32) + stated.person.map(senders).fillna(-1).to_numpy(np.int64)
    child, parent, sender = pairs.row.to_numpy(np.int64), pairs.other.to_numpy(np.int64), mail.sender.to_numpy()
    to_author, from_recipient = pd.Series((child << 32) + sender[parent]), pd.Series((parent << 32) + sender[child])
    return {
        "addressed": np.isin(child, rows),
        "sent_to_author": to_author.isin(key[stated.field == "to"]).to_numpy(),
        "copied_to_author": to_author.isin(key).to_numpy(),
        "was_recipient": from_recipient.isin(key).to_numpy(),
    }
