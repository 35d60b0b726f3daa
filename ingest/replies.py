"""The reply links that headers state, and whom a reply with no To is addressed to."""

import pandas as pd

from ..common.clusters import forest
from ..common.frames import among


def header_links(copies: pd.DataFrame) -> pd.DataFrame:
    """`copies` is in time order, so an id that was used twice means its first use, and a loop loses its oldest link."""
    named = copies[["message_id", "message"]].dropna().drop_duplicates("message_id")
    links = copies[["message", "in_reply_to"]].merge(named.set_axis(["in_reply_to", "parent"], axis="columns"))[::-1]
    links = links[pd.Series(forest(links.message, links.parent), links.index, dtype=bool)]
    return links[["message", "parent"]].assign(method="header", confidence=1.0)


def with_implied(recipients: pd.DataFrame, messages: pd.DataFrame, links: pd.DataFrame) -> pd.DataFrame:
    """List archives drop To, and so do most quotes; there a reply is addressed to the author of what it answers."""
    stated, sender = recipients[~recipients.implied], messages.set_index("id").sender
    links = links[~among(links.message, stated.message)]
    implied = pd.DataFrame(
        {"message": links.message, "person": links.parent.map(sender), "field": "to", "implied": True}
    )
    implied = implied[implied.person.notna() & (implied.person != implied.message.map(sender))]
    return pd.concat([stated, implied.astype(stated.dtypes)], ignore_index=True)
