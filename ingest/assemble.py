"""From parsed copies to the tables of messages, people and what joins them."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.dataset as ds

from ..common.frames import among, in_order, joined, values
from ..common.overlap import overlap
from ..common.text import short_hash
from .columns import Columns
from .duplicates import group_copies
from .identity.entered import Decision
from .identity.people import identify
from .mailboxes import custodians, folders, is_sent, locations, mailboxes
from .recovery import recover
from .replies import header_links, with_implied

_LARGE = ["body", "text", "parties", "quotes", "attachments"]
_RECIPIENT_FIELDS = ["to", "cc", "bcc"]
_FIELDS = pd.CategoricalDtype(["from", "sender", "list", *_RECIPIENT_FIELDS])
_MESSAGE = ["id", "message_id", "subject", "sent_at", "date_text", "text", "sender"]
_DECADE = pd.Timedelta(days=3650)


def assemble(parsed: ds.Dataset | pa.Table, decisions: Sequence[Decision] = ()) -> dict[str, pd.DataFrame]:
    """The same copies give the same tables, in whatever order they come.

    `bodies` has a row for each message that is not recovered, in the order of `messages`.
    """
    readable = Columns(parsed, pc.field("problem").is_null())
    tables, leads = _headings_and_texts(readable, decisions)
    return tables | {
        "unreadable": _unreadable(parsed, tables["copies"]),
        "attachments": _attachments(readable, leads),
        # The largest table is read last, when the others' working memory is free.
        "bodies": pd.DataFrame({"id": leads.message.array, "body": readable.texts("body", leads.index)}),
    }


def _headings_and_texts(
    readable: Columns, decisions: Sequence[Decision]
) -> tuple[dict[str, pd.DataFrame], pd.DataFrame]:
    """Most of the tables, and the first copy of each message."""
    parties = _unnest(readable.column("parties"), "copy")
    copies = _copies(readable, parties)
    leads = copies[["message", "sha256"]].drop_duplicates("message")
    replies = header_links(copies)

    quotes, mentions = _quotes_and_mentions(readable, parties, copies, leads)
    del parties
    with ThreadPoolExecutor(1) as beside:
        # Arrow and NumPy let go of the interpreter, so this takes the second core.
        words = beside.submit(_words, readable, leads, quotes.text)
        mentions["person"], people, addresses = identify(mentions, replies, decisions)
    authors = mentions.loc[mentions.field == "from", ["level", "copy", "quote", "person"]]
    copies["sender"] = authors[authors.level < 0].set_index("copy").person
    quotes["sender"] = authors[authors.level >= 0].set_index("quote").person
    mentions = mentions[["message", "person", "field", "level", "quote"]]

    real = copies.loc[leads.index].assign(id=leads.message, recovered=False).reset_index(drop=True)
    real["text"], shared = words.result()
    del words
    recovered, quotations = recover(quotes, real, replies, shared)
    messages = pd.concat(
        [
            real[[*_MESSAGE, "signature", "automatic", "in_reply_to", "recovered"]],
            recovered[_MESSAGE].assign(signature="", automatic=False, recovered=True),
        ]
    )
    del real
    messages = in_order(messages, ["sent_at", "id"]).reset_index(drop=True)
    recipients = _recipients(mentions, recovered, known=pd.concat([addresses.person, messages.sender]))

    copies["mailbox"] = mailboxes(copies)
    copies["custodian"] = copies.mailbox.map(custodians(copies, recipients, people)).astype("str")
    copies["outgoing"] = is_sent(copies.folder)
    agents = mentions.loc[mentions.field == "sender", ["message", "person"]].drop_duplicates()
    people = people[among(people.id, pd.concat([copies.sender, messages.sender, recipients.person]))]
    return {
        "copies": copies[
            ["id", "message", "source", "position", "folder", "sha256", "message_id", "sent_at", "date_text", "author"]
            + ["sender", "reading", "mailbox", "custodian", "outgoing", "labels"]
        ],
        "messages": messages,
        "excerpts": quotes.loc[quotes.level < 2, ["message", "level", "kind", "whole", "sender", "stated_at", "text"]],
        "quotations": quotations,
        "forwards": quotations.loc[quotations.forwarded, ["holder", "quoted"]].dropna().drop_duplicates(),
        "people": people.assign(custodian=among(people.id, copies.custodian)),
        "addresses": addresses[among(addresses.person, people.id)],
        "agents": agents[among(agents.person, people.id)],
        "recipients": with_implied(recipients, messages, replies),
        "header_links": replies,
        "links": replies,
    }, leads


def _unnest(lists: pa.ChunkedArray, owner: str) -> pd.DataFrame:
    rows = pa.Table.from_struct_array(pc.list_flatten(lists).combine_chunks())
    rows = rows.append_column(owner, pc.list_parent_indices(lists)).to_pandas()
    return rows.astype({"field": _FIELDS}) if "field" in rows else rows


def _copies(readable: Columns, parties: pd.DataFrame) -> pd.DataFrame:
    """The copies in time order, each with the id of its `message`: the `reading` of that message's first copy."""
    copies = readable.frame([name for name in readable.names if name not in _LARGE])
    label = parties.address.where(parties.address != "", parties.name)
    addressed = parties.field.isin(_RECIPIENT_FIELDS)
    audience = joined(parties["copy"][addressed], label[addressed].str.replace(r"@.*", "", regex=True))
    copies["audience"] = audience.reindex(copies.index).fillna("")
    copies["author"] = label[parties.field == "from"].array
    copies["location"] = locations(copies)
    copies["folder"] = folders(copies)
    copies["sent_at"] = _believed_times(copies)
    copies["group"] = group_copies(copies, readable)
    stamps = copies.sent_at.astype("str").fillna(copies.message_id)
    traits = (copies.fingerprint, stamps, copies.author, copies.pop("audience"))
    readings = map(short_hash, *map(values, traits), strict=True)
    copies["reading"] = pd.array(list(readings), dtype="str")
    copies = in_order(copies, ["sent_at", "reading", "sha256", "id"])
    return copies.assign(message=copies.groupby("group").reading.transform("first"))


def _believed_times(copies: pd.DataFrame) -> pd.Series:
    """A stated time gives way where it lies in the future, or far beyond its delivery or the rest of its folder."""
    tomorrow = pd.Timestamp.now("UTC") + pd.Timedelta(days=1)
    stated, delivered = copies.stated_at, copies.delivered_at.where(copies.delivered_at < tomorrow)
    usual = stated.groupby(copies.location).quantile(0.9, interpolation="lower")
    usual = usual.reindex(copies.location).set_axis(copies.index)
    too_late = (stated > tomorrow) | (stated - delivered.fillna(usual) > _DECADE)
    return stated.where(~too_late).fillna(delivered)


def _quotes_and_mentions(
    readable: Columns, parties: pd.DataFrame, copies: pd.DataFrame, leads: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    nested = readable.column("quotes", leads.index)
    flat = pa.Table.from_struct_array(pc.list_flatten(nested).combine_chunks())
    quotes = flat.drop_columns("parties").to_pandas()
    quotes["message"] = leads.message.array.take(np.asarray(pc.list_parent_indices(nested)))
    quotes["level"] = quotes.groupby("message").cumcount()
    quoted = _unnest(flat["parties"], "quote").join(quotes[["message", "level"]], on="quote")
    stated = parties.take(np.argsort(copies.index.argsort()[parties["copy"]], kind="stable"))
    stated = stated.assign(message=copies.message.sort_index().array.take(stated["copy"].to_numpy()), level=-1)
    return quotes, pd.concat([stated, quoted], ignore_index=True)


def _words(readable: Columns, leads: pd.DataFrame, quoted: pd.Series) -> tuple[pd.Series, pd.DataFrame]:
    texts = pd.Series(readable.texts("text", leads.index))
    return texts, overlap(quoted, texts)


def _recipients(mentions: pd.DataFrame, recovered: pd.DataFrame, known: pd.Series) -> pd.DataFrame:
    addressed = mentions[mentions.field.isin(_RECIPIENT_FIELDS) & mentions.person.notna()]
    # Quoted lists of names are often cut short, so they introduce nobody new.
    quoted = addressed[addressed.quote.isin(recovered.index) & among(addressed.person, known)]
    both = pd.concat(
        [addressed[addressed.level < 0], quoted.assign(message=quoted.quote.map(recovered.id).astype("str"))]
    )
    both = both[["message", "person", "field"]].sort_values("field", kind="stable")
    return both.drop_duplicates(["message", "person"]).astype({"field": "str"}).assign(implied=False)


def _attachments(readable: Columns, leads: pd.DataFrame) -> pd.DataFrame:
    carriers = leads.rename(columns={"sha256": "original"})
    files = _unnest(readable.column("attachments"), "copy").merge(carriers, left_on="copy", right_index=True)
    places = files.groupby("copy").cumcount()
    files["id"] = pd.array(list(map(short_hash, files.message, places, strict=True)), dtype="str")
    return files.drop(columns="copy").sort_values("message", kind="stable")


def _unreadable(parsed: ds.Dataset | pa.Table, copies: pd.DataFrame) -> pd.DataFrame:
    """Items with a problem, except where a later load could read the same place."""
    place = ["source", "position"]
    problems = Columns(parsed, pc.field("problem").is_valid()).frame([*place, "problem"])
    problems = problems.sort_values([*place, "problem"])
    read = copies.loc[among(copies.source, problems.source), place]
    mended = pd.MultiIndex.from_frame(problems[place]).isin(pd.MultiIndex.from_frame(read))
    return problems[~mended].rename(columns={"problem": "cause"})
