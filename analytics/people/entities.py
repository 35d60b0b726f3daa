"""The entities job: the people, organisations and places that messages mention, by a spaCy pipeline of the user's."""

from functools import cache, partial
from pathlib import Path
from typing import Any

import pandas as pd

from ...common.errors import LetterbookError
from ...common.frames import among
from ...common.parallel import parallel_map, progress
from ...common.text import short_hash
from .naming import Directory

METHODS = ("en_core_web_sm",)
_KINDS = {"PERSON": "person", "PER": "person", "ORG": "organisation", "GPE": "place", "LOC": "place", "FAC": "place"}
_UNNEEDED = ["tagger", "morphologizer", "parser", "attribute_ruler", "lemmatizer"]
_LONGEST_TEXT = 5000
_LONGEST_NAME = 80
_BATCH = 1000


def find_entities(
    messages: pd.DataFrame, message_acts: pd.DataFrame, people: pd.DataFrame, recipients: pd.DataFrame, method: str
) -> dict[str, pd.DataFrame]:
    _load(method)
    mail = messages.loc[among(messages.id, message_acts.id[~message_acts.bulk]), ["id", "text"]].sort_values("id")
    batches = (mail.iloc[start : start + _BATCH] for start in range(0, len(mail), _BATCH))
    rows = []
    with progress("Finding entities", "batches", -(-len(mail) // _BATCH)) as bar:
        for found in parallel_map(partial(_recognise, method), batches):
            rows += found
            bar.update()
    found = pd.DataFrame(rows, columns=["message", "kind", "name", "start", "stop"])
    found["id"] = [short_hash(kind, name.casefold()) for _, kind, name, _, _ in rows]
    found = found.astype(dict.fromkeys(["message", "kind", "name", "id"], "str")).drop_duplicates(["message", "id"])

    spellings = found.groupby(["id", "kind", "name"]).size().sort_values(ascending=False, kind="stable")
    entities = spellings.index.to_frame(index=False).drop_duplicates("id")
    entities["messages"] = entities.id.map(found.id.value_counts())
    directory = Directory(people[people.kind == "person"], pd.concat([messages.sender, recipients.person]))
    entities["person"] = directory.find(entities.name.where(entities.kind == "person"))
    return {"entities": entities, "mentions": found.rename(columns={"id": "entity"}).drop(columns=["kind", "name"])}


def _recognise(pipeline: str, mail: pd.DataFrame) -> list[tuple[str, str, str, int, int]]:
    documents = _load(pipeline).pipe(mail.text.str.slice(0, _LONGEST_TEXT).tolist(), batch_size=64)
    return [
        (message, _KINDS[span.label_], name, span.start_char, span.end_char)
        for message, document in zip(mail.id.tolist(), documents, strict=True)
        for span in document.ents
        if span.label_ in _KINDS and 1 < len(name := _plain(span.text)) <= _LONGEST_NAME and "@" not in name
    ]


def _plain(name: str) -> str:
    return " ".join(name.split()).removeprefix("the ").removesuffix("'s").removesuffix("’s").strip(" -,:*")


@cache
def _load(pipeline: str) -> Any:
    import spacy

    try:
        loaded = spacy.load(pipeline, exclude=_UNNEEDED)
    except OSError, AttributeError, ValueError:
        if pipeline.isidentifier() and not Path(pipeline).exists():
            problem = f"The spaCy pipeline {pipeline} is not installed; run `python -m spacy download {pipeline}`."
        else:
            problem = f"There is no spaCy pipeline in {pipeline}; name an installed one, or a folder that holds one."
        raise LetterbookError(problem) from None
    if not any("doc.ents" in loaded.get_pipe_meta(name).assigns for name in loaded.pipe_names):
        raise LetterbookError(f"The spaCy pipeline {pipeline} finds no entities; name one such as {METHODS[0]}.")
    return loaded
