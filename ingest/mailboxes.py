"""Whose mailbox each copy came from."""

import re

import pandas as pd

from ..common.frames import among

_SENT = r"[\W_]*(?:sent|out$|outbox|gesendet|envoy|éléments envoy|enviad|inviat|verzonden)"
_INBOX = r"(?:in|inbox|posteingang|boîte de réception|bandeja de entrada|postvak in)$"
_LEAST_SHARE = 0.25


def locations(copies: pd.DataFrame) -> pd.Series:
    """The path of each copy's folder: its file if that is a mailbox, else the directory around it."""
    directory = copies.source.str.replace(r"(/(cur|new|tmp))?/[^/]*$", "", regex=True)
    in_directory = directory.str.replace(r"^.*/\.?", "", regex=True) == copies.folder
    bundle = copies.source.str.replace(r"^(.*\.(?:imap)?mbox)/.*\.emlx$", r"\1", regex=True)
    return directory.where(in_directory, bundle.str.removesuffix("/mbox"))


def folders(copies: pd.DataFrame) -> pd.Series:
    """Gmail exports one file, and says by a label what is in the inbox and what was sent."""
    labels = copies.labels.explode().dropna().astype("str")
    standard = pd.concat([labels[is_sent(labels)], labels[labels.str.match(_INBOX, case=False)]])
    return standard[~standard.index.duplicated()].reindex(copies.index).fillna(copies.folder)


def is_sent(names: pd.Series) -> pd.Series:
    return names.str.match(_SENT, case=False)


def mailboxes(copies: pd.DataFrame) -> pd.Series:
    """The nearest directory above each copy that has an inbox or a folder of sent mail."""
    standard = copies.location[is_sent(copies.folder) | copies.folder.str.match(_INBOX, case=False)]
    roots = {location.rpartition("/")[0] for location in standard.unique()}

    def root(location: str) -> str | None:
        ends = [len(location), *(slash.start() for slash in reversed(list(re.finditer("/", location))))]
        return next((location[:end] for end in ends if location[:end] in roots), None)

    return copies.location.map({location: root(location) for location in copies.location.unique()}).astype("str")


def custodians(copies: pd.DataFrame, recipients: pd.DataFrame, people: pd.DataFrame) -> pd.Series:
    """By mailbox, the person who sent its sent mail and received the rest."""
    copies = copies[copies.mailbox.notna()]
    sent = is_sent(copies.folder)
    votes = pd.concat(
        [
            copies.loc[sent, ["mailbox", "sender"]].rename(columns={"sender": "person"}),
            copies.loc[~sent, ["mailbox", "message"]].merge(recipients[["message", "person"]])[["mailbox", "person"]],
        ]
    )
    votes = votes[among(votes.person, people.id[people.kind == "person"])].value_counts().sort_index().reset_index()
    best = votes.sort_values("count", ascending=False, kind="stable").drop_duplicates("mailbox").set_index("mailbox")
    return best.person[best["count"] >= _LEAST_SHARE * copies.mailbox.value_counts().reindex(best.index)]
