"""Where each copy goes: a mailbox and a folder, under names that are safe and show no path of this machine."""

from collections import Counter

import pandas as pd
from pathvalidate import sanitize_filename

from ...analytics.custody.cutting import Cutter
from ...analytics.custody.secrets import Kin
from ...explore.screening import Screen
from ...ingest.mailboxes import locations

_LONGEST_NAME = 100


def public_places(copies: pd.DataFrame, people: pd.DataFrame, screen: Screen | None) -> dict[str, pd.Series]:
    """The `place` of each copy, which is a relative path, and the name of its `folder`."""
    cut = Cutter(screen.secrets, Kin(labels=screen.secrets.names)).subject if screen else str
    names = people[~people.id.isin(screen.scope.people if screen else ())].set_index("id").name
    folders = copies.folder.map({folder: cut(folder) for folder in copies.folder.unique()}).astype("str")
    found = pd.DataFrame({"mailbox": copies.mailbox.fillna(""), "location": locations(copies), "folder": folders})
    owners = copies.custodian.map(names).groupby(found.mailbox).first().dropna()

    taken = Counter[str]()

    def repeats(path: str) -> int:
        """Windows and macOS take no notice of case."""
        taken[path.casefold()] += 1
        return taken[path.casefold()] - 1

    tops = {}
    for mailbox in sorted(found.mailbox.unique()):
        top = _file_name(cut(owners.get(mailbox, "mailbox" if mailbox else "mail")))
        tops[mailbox] = f"{top} #{count + 1}" if (count := repeats(top)) else top
    distinct, places = found.drop_duplicates().sort_values(list(found)), []
    for row in distinct.itertuples():
        top, name = tops[row.mailbox], _file_name(row.folder)
        places.append(f"{top}/#{count + 1}/{name}" if (count := repeats(f"{top}/{name}")) else f"{top}/{name}")
    placed = found.merge(distinct.assign(place=places), how="left")
    return {"place": placed.place.set_axis(copies.index), "folder": folders}


def _file_name(name: str) -> str:
    safe = sanitize_filename(name.replace(" #", " "), "_", max_len=_LONGEST_NAME, fs_encoding="utf-8")
    return safe.strip(". ").lstrip("#") or "unnamed"
