"""The full-text index, which serves both engines."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd
import tantivy

from ..common.frames import joined, seconds
from ..common.parallel import progress

_WORD_FIELDS = ("subject", "text", "body", "from", "to")
UNDATED = -(1 << 62)


def open_index(path: Path) -> tantivy.Index:
    return _with_analyzer(tantivy.Index.open(str(path)))


def write(path: Path, tables: Mapping[str, pd.DataFrame]) -> None:
    builder = tantivy.SchemaBuilder()
    for name in _WORD_FIELDS:
        builder.add_text_field(name, tokenizer_name="words")
    builder.add_text_field("id", stored=True, tokenizer_name="raw", fast=True)
    builder.add_text_field("act", tokenizer_name="raw", index_option="basic")
    builder.add_integer_field("sent_at", indexed=True, fast=True)
    path.mkdir()
    writer = _with_analyzer(tantivy.Index(builder.build(), str(path))).writer(heap_size=256 << 20, num_threads=1)
    documents = _documents(tables)
    with progress("Indexing", "messages", len(documents)) as bar:
        for values in documents.itertuples(index=False):
            document = tantivy.Document()
            for name, value in zip(("id", *_WORD_FIELDS), values, strict=False):
                document.add_text(name, value)
            for act in values.acts:
                document.add_text("act", act)
            document.add_integer("sent_at", values.second)
            writer.add_document(document)
            bar.update()
    writer.commit()
    writer.wait_merging_threads()


def _documents(tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    messages, recipients = tables["messages"].set_index("id"), tables["recipients"]
    names = tables["people"].set_index("id").name
    labels = (
        names + " " + joined(tables["addresses"].person, tables["addresses"].address).reindex(names.index).fillna("")
    )
    acts = tables["message_acts"].set_index("id").acts if "message_acts" in tables else pd.Series()
    documents = messages[["subject", "text"]].assign(
        body=tables["bodies"].set_index("id").body,
        sender=messages.sender.map(labels),
        to=joined(recipients.message, recipients.person.map(labels)),
    )
    return (
        documents.astype("str")
        .fillna("")
        .assign(
            acts=acts.reindex(messages.index, fill_value=()),
            second=seconds(messages.sent_at).fillna(UNDATED).astype(int),
        )
        .reset_index()
    )


def _with_analyzer(index: tantivy.Index) -> tantivy.Index:
    analyzer = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple()).filter(tantivy.Filter.remove_long(60))
    index.register_tokenizer(
        "words", analyzer.filter(tantivy.Filter.lowercase()).filter(tantivy.Filter.ascii_fold()).build()
    )
    return index
