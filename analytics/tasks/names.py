"""The proper names in subjects, such as a project's."""

import re

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

_OPENING = 400
_MOST_IN_LOWER_CASE = 0.1
_CALENDAR = (
    "January February March April June July August September Sept October November December "
    "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
)
_CAPITALISED = re.compile(r"\b[A-Z][a-z]{3,}\b")


def subject_names(subjects: pd.Series, texts: pd.Series, people: pd.Series) -> pd.Series:
    """By row, in order, the words of its subject that running text capitalises, other than people and dates."""
    words = pc.list_flatten(pc.ascii_split_whitespace(pa.array(texts.str.slice(0, _OPENING), pa.large_string())))
    counted = pc.value_counts(pc.ascii_trim(words, "\"'(),.:;!?"))
    uses = dict(zip(counted.field("values").to_pylist(), counted.field("counts").to_pylist(), strict=True))
    personal = set(_CAPITALISED.findall(" ".join([*people.dropna(), _CALENDAR]).title()))

    def is_name(word: str) -> bool:
        return word not in personal and uses.get(word.lower(), 0) + 0.1 < _MOST_IN_LOWER_CASE * uses.get(word, 0)

    found = [
        (row, word) for row, subject in subjects.items() for word in _CAPITALISED.findall(subject) if is_name(word)
    ]
    return pd.DataFrame(found, columns=["row", "key"]).astype({"row": int, "key": "str"}).set_index("row").key
