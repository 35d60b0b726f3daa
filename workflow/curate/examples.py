"""Corrected acts as examples to train on."""

import json

from ...analytics.acts.sentences import prose_sentences
from ...archive.folder import Archive
from ...common.errors import LetterbookError
from ...explore.reader import edition
from ...explore.restrictions import unquotable
from ..commands import PathLike, refresh
from ..custody.outputs import new_output


def export_acts(archive: PathLike, output: PathLike) -> int:
    """Write each open message with a corrected act as a line of JSONL for `train`, and give their number."""
    refresh(archive)
    found = edition(archive)
    corrected = found.table("messages").merge(found.table("entered_acts").message.drop_duplicates().rename("id"))
    corrected = corrected[~corrected.id.isin(unquotable(archive, corrected.id))]
    if corrected.empty:
        raise LetterbookError("No open message has a corrected act; correct some with `letterbook curate act`.")
    acts, bulk = found.table("sentence_acts").merge(corrected.id), found.table("act_scores").set_index("id").bulk
    with new_output(output, Archive(archive)) as draft, draft.open("w", encoding="utf-8") as file:
        for message in corrected.itertuples():
            own = acts[acts.id == message.id]
            sentences = [
                {
                    "text": " ".join(message.text[start:end].split()),
                    "acts": sorted(set(own.act[(own.start < end) & (own.end > start)])),
                }
                for start, end in prose_sentences(message.text) or [(0, len(message.text))]
            ]
            row = {"sampling": "corrected", "subject": message.subject, "bulk": bool(bulk[message.id])}
            print(json.dumps({**row, "sentences": sentences}), file=file)
    return len(corrected)
