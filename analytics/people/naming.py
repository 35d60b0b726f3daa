"""The people whom a text names in full."""

import re
from collections import defaultdict

import pandas as pd

from ...ingest.identity.names import Name, compatible, split_name

_WORD = r"[A-ZÀ-Þ](?:'[A-Z])?[a-zß-ž]+(?:-?[A-Z][a-zß-ž]+)?"
_BETWEEN = r"(?: [A-Z]\.?| (?:v[ao]n|de[lnr]?|d[aiu]|l[ae]|bin|al)\b){0,2}\s{1,2}"
FULL_NAME = f"{_WORD}{_BETWEEN}{_WORD}"
NEARLY_ALL = 0.8
"""The share of their namesakes' mail that makes one person the one who is meant."""
_LONGEST = 3000
_ANY_NAME = re.compile(f"({_WORD})(?=({_BETWEEN})({_WORD}))")


class Directory:
    def __init__(self, people: pd.DataFrame, mail: pd.Series) -> None:
        """`mail` has a person's id for each message that they sent or were sent."""
        known = people.merge(mail.value_counts().rename("mail"), left_on="id", right_index=True)
        self._bearers: dict[str, list[tuple[Name, int, str]]] = defaultdict(list)
        for name, count, person in zip(known.name.tolist(), known.mail.tolist(), known.id.tolist(), strict=True):
            if (parts := split_name(name)).surname:
                self._bearers[parts.surname].append((parts, count, person))

    def find(self, names: pd.Series) -> pd.Series:
        """The person meant by each name, where that is clear."""
        meant = {name: self.bearer(name) for name in set(names.dropna().tolist())}
        return pd.Series([meant.get(name) for name in names.tolist()], names.index, dtype="str")

    def mentions(self, messages: pd.DataFrame) -> pd.DataFrame:
        """Each `message` and `person` that it names."""
        texts = zip(messages.id.tolist(), messages.text.str.slice(0, _LONGEST).tolist(), strict=True)
        names = [
            (message, given + between + surname)
            for message, text in texts
            for given, between, surname in _ANY_NAME.findall(text)
            if surname.lower() in self._bearers or not surname.isalpha() or not surname.isascii()
        ]
        found = pd.DataFrame(names, columns=["message", "person"], dtype="str")
        return found.assign(person=self.find(found.person)).dropna().drop_duplicates()

    def bearer(self, full_name: str) -> str | None:
        name = split_name(full_name)
        bearers = self._bearers.get(name.surname, ())
        fitting = [(count, person) for known, count, person in bearers if compatible(known, name)]
        most, person = max(fitting, default=(0, None))
        return person if most >= NEARLY_ALL * sum(count for count, _ in fitting) else None
