"""Reply links for messages whose headers state none."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ...common.clusters import forest
from ...common.frames import among
from ...ingest.replies import with_implied
from . import paper
from .candidates import candidates, describe
from .features import features
from .ranker import Ranker

METHODS = ("default", *paper.VARIANTS)
_LEAST = 0.4
_LEAST_ON_A_LIST = 0.1
"""List archives drop "Re:", and there a doubtful link within one subject costs less than a thread cut in two."""


def find_links(
    messages: pd.DataFrame,
    excerpts: pd.DataFrame,
    quotations: pd.DataFrame,
    recipients: pd.DataFrame,
    people: pd.DataFrame,
    header_links: pd.DataFrame,
    tables: Mapping[str, pd.DataFrame],
    method: str,
) -> dict[str, pd.DataFrame]:
    if method == "default":
        mail = describe(messages, excerpts, quotations)
        pairs = candidates(mail, unlinked(messages))
        ranked = best_parents(mail, pairs, features(mail, pairs, recipients, people), Ranker.load())
        inferred = with_quotations(ranked, quotations)
    else:
        inferred = paper.links(paper.most_similar(messages, tables["bodies"], method, unlinked(messages)), method)
    return link_tables([header_links, inferred], messages, recipients)


def unlinked(messages: pd.DataFrame) -> np.ndarray:
    """Where a header names a parent that is not held, no other message can be it."""
    return np.flatnonzero(messages.in_reply_to.isna() & ~messages.recovered)


def best_parents(mail: pd.DataFrame, pairs: pd.DataFrame, signs: pd.DataFrame, ranker: Ranker) -> pd.DataFrame:
    scored = pairs.assign(confidence=ranker.probabilities(signs, pairs.row))
    best = scored.sort_values("confidence", ascending=False, kind="stable").drop_duplicates("row")
    # That a message answers one of its candidates is often surer than which one.
    answers = scored.groupby("row").confidence.transform("sum")
    on_a_list = (signs.same_subject > 0) & (signs.addressed == 0)
    best = best[(answers >= np.where(on_a_list, _LEAST_ON_A_LIST, _LEAST))[best.index]]
    quoted = (best.shared > 0) | (signs.matched_quote[best.index] > 0)
    return pd.DataFrame(
        {
            "message": mail.id.array.take(best.row.to_numpy(int)),
            "parent": mail.id.array.take(best.other.to_numpy(int)),
            "method": pd.array(np.where(quoted, "quote", "context"), dtype="str"),
            "confidence": best.confidence.round(3).to_numpy(),
        }
    )


def with_quotations(ranked: pd.DataFrame, quotations: pd.DataFrame) -> pd.DataFrame:
    """A message that is shown whole under its own header is the parent of the one above it. The best come first."""
    shown = quotations[quotations.whole & quotations.holder.notna()]
    answered = shown[~shown.forwarded].groupby(["holder", "quoted"]).size().rename("seen").reset_index()
    answered = answered.sort_values("seen", ascending=False, kind="stable")
    # Where chains disagree about a recovered message's parent, the confidence is the share that agrees.
    agreement = answered.seen / answered.groupby("holder").seen.transform("sum")
    chained = pd.DataFrame(
        {"message": answered.holder, "parent": answered.quoted, "method": "chain", "confidence": agreement.round(3)}
    )
    by_quote = ranked.method == "quote"
    return pd.concat([ranked[by_quote], chained, ranked[~by_quote & ~among(ranked.message, shown.holder)]])


def link_tables(
    sources: list[pd.DataFrame], messages: pd.DataFrame, recipients: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """Links are taken in their order, where they make no second parent and no loop."""
    links = pd.concat(sources, ignore_index=True)
    links = links[pd.Series(forest(links.message.tolist(), links.parent.tolist()), dtype=bool)]
    return {"links": links, "recipients": with_implied(recipients, messages, links)}
