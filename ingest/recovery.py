"""Messages that survive only quoted, forwarded or attached."""

import numpy as np
import pandas as pd

from ..common.clusters import components
from ..common.frames import values
from ..common.overlap import letters, overlap
from ..common.text import marked_forward, short_hash
from .matching import CLOCK_ERROR, matches


def recover(
    quotes: pd.DataFrame, messages: pd.DataFrame, replies: pd.DataFrame, shared: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The quotes that stand for recovered messages, each with an `id`; and what each message quotes.

    `quotes` has a row for each `message` and `level` (0 is nearest), in that order, with the quoted `sender`.
    `shared` is the `overlap` of their texts with those of `messages`.
    In the second table, `holder` is the message just above `quoted` in the chain that `message` shows.
    """
    quotes = quotes.assign(sent_at=quotes.stated_at, chain=((quotes.level == 0) | (quotes.kind == "attached")).cumsum())
    by_id = messages.set_index("id")
    quotes["quoted"] = _held(quotes, messages, replies, shared)
    quotes["sent_at"] = _in_utc(quotes, by_id)

    # Below a message that the archive holds, the chain is that message's to tell.
    held = quotes.quoted.notna()
    quotes = quotes[held.groupby(quotes.chain).cumsum() == held]
    has_more = quotes.chain.duplicated(keep="last")
    lost = quotes[
        quotes.quoted.isna()
        & quotes.whole
        & quotes.sender.notna()
        & (quotes.sent_at.notna() | (quotes.subject != ""))
        & ((quotes.text != "") | has_more | (quotes.subject != ""))
    ]
    recovered, ids = _distinct(lost)
    quotes["quoted"] = quotes.quoted.fillna(ids)

    first = ~quotes.chain.duplicated()
    quotes["holder"] = quotes.quoted.shift().where(~first, quotes.message)
    above = quotes.subject.shift().where(~first, quotes.message.map(by_id.subject)).fillna("")
    quotes["forwarded"] = (quotes.kind != "reply") | above.map(marked_forward).astype(bool)
    quotes = quotes[quotes.quoted.notna() & (quotes.quoted != quotes.holder)]
    return recovered, quotes[["message", "level", "holder", "quoted", "forwarded", "whole"]]


def _held(quotes: pd.DataFrame, messages: pd.DataFrame, replies: pd.DataFrame, shared: pd.DataFrame) -> pd.Series:
    """The real message that each quote is, if any."""
    pairs = matches(quotes, messages, shared)
    quote, message = quotes.iloc[pairs.excerpt], messages.iloc[pairs.text].set_axis(quotes.index[pairs.excerpt])
    quoted_at = messages.set_index("id").sent_at.reindex(quote.message).set_axis(quote.index)
    possible = message.id[(message.id != quote.message) & ~(message.sent_at - quoted_at > CLOCK_ERROR)]
    by_content = possible[~possible.index.duplicated()].reindex(quotes.index)
    by_id = quotes.message_id.map(messages.dropna(subset="message_id").groupby("message_id").id.min())
    answered = quotes.message.map(replies.set_index("message").parent).where(
        (quotes.level == 0) & (quotes.kind == "reply")
    )
    return by_id.astype("str").fillna(by_content).fillna(answered.astype("str"))


def _in_utc(quotes: pd.DataFrame, messages: pd.DataFrame) -> pd.Series:
    """A quoted time rarely has a zone. Quotes of held messages show how far each quoter's clock is from UTC."""
    quoter = quotes.message.map(messages.sender).astype("str")
    season = quotes.stated_at.dt.year * 4 + quotes.stated_at.dt.quarter
    lag = (messages.sent_at.reindex(quotes.quoted).set_axis(quotes.index) - quotes.stated_at).dt.total_seconds() / 1800
    lag = lag.where(~quotes.zoned & (quotes.level == 0) & ((lag - lag.round()).abs() < 0.1) & (lag.abs() < 32)).round()
    learnt = lag.groupby([quoter, season]).transform("median").fillna(lag.groupby(quoter).transform("median")).round()
    seconds = (learnt * 1800).fillna(-quotes.message.map(messages.utc_offset).astype(float)).where(~quotes.zoned, 0)
    return quotes.stated_at + pd.to_timedelta(seconds.astype(float), unit="s")


def _distinct(lost: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series]:
    """One row for each message however often it is quoted, from its fullest quote; and each quote's message."""
    ids = [
        short_hash(*row)
        for row in zip(values(lost.sender), lost.stated_at, map(letters, values(lost.text)), strict=True)
    ]
    lost = lost.assign(id=pd.array(ids, dtype="str"), size=lost.text.str.len())
    forms = lost.sort_values(["zoned", "size", "level", "id", "message"], ascending=[False, False, True, True, True])
    forms = forms.drop_duplicates("id")
    unshifted = forms.assign(sent_at=forms.stated_at)
    pairs = matches(unshifted, unshifted, overlap(forms.text, forms.text))
    # Two steps of one chain are two messages, however alike.
    pairs = pairs[np.asarray(forms.chain)[pairs.excerpt] != np.asarray(forms.chain)[pairs.text]]
    leads = forms.id.groupby(components(len(forms), pairs.excerpt, pairs.text)).transform("first")
    return forms[forms.id == leads], lost.id.map(leads.set_axis(forms.id)).astype("str")
