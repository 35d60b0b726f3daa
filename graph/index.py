"""The full-text index, which serves both engines."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import tantivy

from ..archive.tables import Tables
from ..common.errors import LetterbookError
from ..common.frames import seconds
from ..common.parallel import progress

TABLES = ("messages", "bodies", "recipients", "people", "addresses", "message_acts")
"""All that the index is made from."""
_WORD_FIELDS = ("subject", "text", "body", "from", "to")
UNDATED = -(1 << 62)


def open_index(path: Path) -> tantivy.Index:
    try:
        return _opened(path)
    except ValueError as error:
        if "Lockfile" not in str(error):
            raise
    # Even to read, tantivy writes a lock file. A read-only index is opened through links, and then stays mapped.
    with TemporaryDirectory(ignore_cleanup_errors=True) as links:
        for file in path.glob("[!.]*"):
            Path(links, file.name).symlink_to(file)
        return _opened(Path(links))


def _opened(path: Path) -> tantivy.Index:
    index = _with_analyzer(tantivy.Index.open(str(path)))
    # By default a thread polls for changes, and an edition has none.
    index.config_reader("manual")
    return index


def write(path: Path, tables: Tables) -> None:
    try:
        _write(path, tables)
    except ValueError as error:  # tantivy has no other kind, and a failed thread's cause is lost.
        raise LetterbookError(
            f"The search index could not be written ({error}); see that the disk has room, and run the command again."
        ) from None


def _write(path: Path, tables: Tables) -> None:
    builder = tantivy.SchemaBuilder()
    for name in _WORD_FIELDS:
        builder.add_text_field(name, tokenizer_name="words")
    builder.add_text_field("id", stored=True, tokenizer_name="raw", fast=True)
    builder.add_text_field("act", tokenizer_name="raw", index_option="basic")
    builder.add_integer_field("sent_at", indexed=True, fast=True)
    path.mkdir()
    writer = _with_analyzer(tantivy.Index(builder.build(), str(path))).writer(heap_size=256 << 20, num_threads=1)
    with progress("Indexing", "messages", tables.size("messages")) as bar:
        for document in _documents(tables):
            writer.add_document(document)
            bar.update()
    writer.commit()
    writer.wait_merging_threads()


def _documents(tables: Tables) -> Iterator[tantivy.Document]:
    labels, recipients = _labels(tables), defaultdict(list)
    for message, person in tables.rows("recipients", ["message", "person"]):
        recipients[message].append(labels[person])
    acts = dict(tables.rows("message_acts", ["id", "acts"]) if "message_acts" in tables else ())
    bodies = tables.rows("bodies", ["body"])
    times = seconds(tables.read("messages", ["sent_at"]).sent_at).fillna(UNDATED).astype(int).tolist()
    messages = tables.rows("messages", ["id", "subject", "text", "sender", "recovered"])
    for (id, subject, text, sender, recovered), second in zip(messages, times, strict=True):
        document = tantivy.Document()
        document.add_text("id", id)
        document.add_text("subject", subject)
        document.add_text("text", text)
        # The body is never searched without the text, so it need not repeat it.
        if not recovered and (body := next(bodies)[0].strip()) != text:
            document.add_text("body", body)
        document.add_text("from", labels.get(sender, ""))
        document.add_text("to", " ".join(recipients.pop(id, ())))
        for act in acts.get(id, ()):
            document.add_text("act", act)
        document.add_integer("sent_at", second)
        yield document


def _labels(tables: Tables) -> dict[str, str]:
    """Each person's name and addresses."""
    labels = dict(tables.rows("people", ["id", "name"]))
    for person, address in tables.rows("addresses", ["person", "address"]):
        labels[person] += f" {address}"
    return labels


def _with_analyzer(index: tantivy.Index) -> tantivy.Index:
    analyzer = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple()).filter(tantivy.Filter.remove_long(60))
    index.register_tokenizer(
        "words", analyzer.filter(tantivy.Filter.lowercase()).filter(tantivy.Filter.ascii_fold()).build()
    )
    return index
