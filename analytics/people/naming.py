"""The people whom a text names in full."""

import re
from collections import defaultdict

import pandas as pd

from ...common.frames import tuples
from ...ingest.identity.names import Name, compatible, given_forms, split_name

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
        self._bearers: dict[tuple[str, str], list[tuple[Name, int, str]]] = defaultdict(list)
        for name, count, person in zip(known.name.tolist(), known.mail.tolist(), known.id.tolist(), strict=True):
            parts = split_name(name)
            for given in given_forms(parts):
                self._bearers[given, parts.surname].append((parts, count, person))
        self._surnames = {surname for _, surname in self._bearers}

    def find(self, names: pd.Series) -> pd.Series:
        """The person meant by each name, where that is clear."""
        meant = {name: self.bearer(name) for name in names.dropna().unique().tolist()}
        return pd.Series([meant.get(name) for name in names.tolist()], names.index, dtype="str")

    def mentions(self, messages: pd.DataFrame) -> pd.DataFrame:
        """Each `message` and `person` that it names."""
        texts = ((id, text[:_LONGEST]) for id, text in tuples(messages[["id", "text"]]))
        names = [
            (message, given + between + surname)
            for message, text in texts
            for given, between, surname in _ANY_NAME.findall(text)
            if surname.lower() in self._surnames or not surname.isalpha() or not surname.isascii()
        ]
        found = pd.DataFrame(names, columns=["message", "person"], dtype="str")
        return found.assign(person=self.find(found.person)).dropna().drop_duplicates()

    def bearer(self, full_name: str) -> str | None:
        name = split_name(full_name)
        bearers = {bearer for given in given_forms(name) for bearer in self._bearers.get((given, name.surname), ())}
        fitting = [(count, person) for known, count, person in bearers if compatible(known, name)]
        most, person = max(fitting, default=(0, None))
        return person if most >= NEARLY_ALL * sum(count for count, _ in fitting) else None
