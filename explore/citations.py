"""Citations that outlive a rebuild: they rest on what a message says of itself and on a copy's checksum."""

from collections.abc import Iterable

import pandas as pd

from .clauses import along
from .messages import messages
from .reader import Folder
from .restrictions import unquotable


def citations(archive: Folder, ids: Iterable[str]) -> pd.Series:
    """By message id. A recovered message has no copy, so it is cited through the earliest message that quotes it."""
    mail = messages(archive, dict.fromkeys(ids)).set_index("id", drop=False)
    lost = mail.id[mail.recovered.astype(bool)]
    holders = along(
        archive, lost, "<-[:QUOTES]-(h:Message) WHERE NOT h.recovered", "h.id AS holder, h.sent_at AS sent_at"
    )
    holders = holders[~holders.holder.isin(unquotable(archive, holders.holder))]
    holders = holders.sort_values(["sent_at", "holder"]).drop_duplicates("id").set_index("id").holder
    held = pd.concat([mail, messages(archive, set(holders) - set(mail.id)).set_index("id", drop=False)])
    copies = along(archive, held.id, "<-[:COPY_OF]-(c:Copy)", "c.sha256 AS sha256, c.message_id AS message_id")
    # The Message-ID and the checksum must be those of one copy: the one whose Message-ID the message goes by.
    copies["other"] = copies.message_id != copies.id.map(held.message_id)
    copies = copies.sort_values(["other", "sha256"]).drop_duplicates("id").set_index("id")

    def cite(id: str) -> str:
        message = held.loc[id]
        heading = f"{sender(message.sender)}, {moment(message.sent_at)}, “{message.subject or 'no subject'}”"
        if id not in copies.index:
            inside = f": {cite(holders[id])}" if id in holders else " another message."
            return f"{heading}. Survives only as quoted in{inside}"
        copy = copies.loc[id]
        identity = (
            f"Message-ID <{copy.message_id}>" if pd.notna(copy.message_id) and copy.message_id else "No Message-ID"
        )
        return f"{heading}. {identity}. SHA-256 {copy.sha256}."

    return pd.Series({id: cite(id) for id in mail.id}, dtype="str")


def sender(name: str | None) -> str:
    return name if name and pd.notna(name) else "Unknown sender"


def moment(time: pd.Timestamp | None) -> str:
    return f"{time:%Y-%m-%d %H:%M} UTC" if pd.notna(time) else "undated"
