"""Whether the archive would hold an answer, had one been sent."""

import numpy as np
import pandas as pd

from ...common.frames import among
from .posts import is_post

_SOON = pd.Timedelta(days=30)


def where_held(owed: pd.DataFrame, copies: pd.DataFrame, recipients: pd.DataFrame, people: pd.DataFrame) -> pd.Series:
    """The place in which mail from `owed_by` to `owed_to` would lie, soon after each `message`, if it is held."""
    received = copies[~copies.outgoing & (copies.sender != copies.custodian)]
    in_no_mailbox = copies.message[copies.custodian.isna()]
    places = {
        "sent mail": _held_soon_after(owed.owed_by, owed.sent_at, copies[copies.outgoing]),
        "list archive": among(owed.message, in_no_mailbox) & is_post(owed.message, recipients, people),
        "inbox": _held_soon_after(owed.owed_to, owed.sent_at, received),
    }
    return pd.Series(np.select(list(places.values()), list(places), ""), owed.index, "str").replace("", None)


def _held_soon_after(custodians: pd.Series, times: pd.Series, copies: pd.DataFrame) -> pd.Series:
    wanted = pd.DataFrame({"custodian": custodians, "sent_at": times}).dropna().sort_values("sent_at")
    if wanted.empty:
        return pd.Series(False, times.index)
    held = copies[["custodian", "sent_at"]].dropna().sort_values("sent_at").assign(held=True)
    found = pd.merge_asof(wanted, held, on="sent_at", by="custodian", direction="forward", tolerance=_SOON)
    return found.held.notna().set_axis(wanted.index).reindex(times.index, fill_value=False)
