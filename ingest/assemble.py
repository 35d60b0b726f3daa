"""From parsed copies to the tables of messages, people and what joins them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..common.frames import among, joined
from ..common.text import short_hash
from .duplicates import group_copies
from .identity.entered import Decision
from .identity.people import identify
from .mailboxes import custodians, folders, is_sent, locations, mailboxes
from .recovery import recover
from .replies import header_links, with_implied

_NESTED = ["parties", "quotes", "attachments"]
_RECIPIENT_FIELDS = ["to", "cc", "bcc"]
_MESSAGE = ["id", "message_id", "subject", "sent_at", "date_text", "text", "sender"]
_DECADE = pd.Timedelta(days=3650)


def assemble(parsed: pa.Table, decisions: Sequence[Decision] = ()) -> dict[str, pd.DataFrame]:
    """The same copies give the same tables, in whatever order they come."""
    readable = parsed.filter(pc.field("problem").is_null())
    parties = _unnest(readable["parties"], "copy")
    copies = _copies(readable.drop_columns(_NESTED).to_pandas(), parties)
    leads = copies.drop_duplicates("message")
    replies = header_links(copies)

    quotes, mentions = _quotes_and_mentions(readable, parties, copies, leads)
    mentions["person"], people, addresses = identify(mentions, replies, decisions)
    authors = mentions[mentions.field == "from"]
    copies["sender"] = authors[authors.level < 0].set_index("copy").person
    quotes["sender"] = authors[authors.level >= 0].set_index("quote").person

    real = copies.loc[leads.index].assign(id=leads.message, recovered=False).reset_index(drop=True)
    recovered, quotations = recover(quotes, real, replies)
    messages = pd.concat(
        [
            real[[*_MESSAGE, "signature", "automatic", "in_reply_to", "recovered"]],
            recovered[_MESSAGE].assign(signature="", automatic=False, recovered=True),
        ]
    ).sort_values(["sent_at", "id"], ignore_index=True)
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
        "unreadable": _unreadable(parsed, copies),
        "messages": messages,
        "bodies": real[["id", "body"]],
        "excerpts": quotes.loc[quotes.level < 2, ["message", "level", "kind", "whole", "sender", "stated_at", "text"]],
        "quotations": quotations,
        "forwards": quotations.loc[quotations.forwarded, ["holder", "quoted"]].dropna().drop_duplicates(),
        "attachments": _attachments(readable, leads),
        "people": people.assign(custodian=among(people.id, copies.custodian)),
        "addresses": addresses[among(addresses.person, people.id)],
        "agents": agents[among(agents.person, people.id)],
        "recipients": with_implied(recipients, messages, replies),
        "header_links": replies,
        "links": replies,
    }


def _unnest(lists: pa.ChunkedArray, owner: str) -> pd.DataFrame:
    rows = pa.Table.from_struct_array(pc.list_flatten(lists).combine_chunks())
    return rows.append_column(owner, pc.list_parent_indices(lists)).to_pandas()


def _copies(copies: pd.DataFrame, parties: pd.DataFrame) -> pd.DataFrame:
    """The copies in time order, each with the id of its `message`: the `reading` of that message's first copy."""
    label = parties.address.where(parties.address != "", parties.name)
    addressed = parties.field.isin(_RECIPIENT_FIELDS)
    audience = joined(parties["copy"][addressed], label[addressed].str.replace(r"@.*", "", regex=True))
    copies["audience"] = audience.reindex(copies.index).fillna("")
    copies["author"] = label[parties.field == "from"].array
    copies["location"] = locations(copies)
    copies["folder"] = folders(copies)
    copies["sent_at"] = _believed_times(copies)
    copies["group"] = group_copies(copies)
    stamps = copies.sent_at.astype("str").fillna(copies.message_id)
    readings = zip(copies.fingerprint, stamps, copies.author, copies.audience, strict=True)
    copies["reading"] = pd.array([short_hash(*reading) for reading in readings], dtype="str")
    copies = copies.sort_values(["sent_at", "reading", "sha256", "id"])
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
    readable: pa.Table, parties: pd.DataFrame, copies: pd.DataFrame, leads: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    nested = readable["quotes"].take(pa.array(leads.index, pa.int64()))
    flat = pa.Table.from_struct_array(pc.list_flatten(nested).combine_chunks())
    quotes = flat.drop_columns("parties").to_pandas()
    quotes["message"] = leads.message.array.take(np.asarray(pc.list_parent_indices(nested)))
    quotes["level"] = quotes.groupby("message").cumcount()
    quoted = _unnest(flat["parties"], "quote").join(quotes[["message", "level"]], on="quote")
    stated = copies[["message"]].merge(parties, left_index=True, right_on="copy").assign(level=-1)
    return quotes, pd.concat([stated, quoted], ignore_index=True)


def _recipients(mentions: pd.DataFrame, recovered: pd.DataFrame, known: pd.Series) -> pd.DataFrame:
    addressed = mentions[mentions.field.isin(_RECIPIENT_FIELDS) & mentions.person.notna()]
    # Quoted lists of names are often cut short, so they introduce nobody new.
    quoted = addressed[addressed.quote.isin(recovered.index) & among(addressed.person, known)]
    both = pd.concat(
        [addressed[addressed.level < 0], quoted.assign(message=quoted.quote.map(recovered.id).astype("str"))]
    )
    both = both[["message", "person", "field"]].sort_values("field", ascending=False, kind="stable")
    return both.drop_duplicates(["message", "person"]).assign(implied=False)


def _attachments(readable: pa.Table, leads: pd.DataFrame) -> pd.DataFrame:
    carriers = leads[["message", "sha256"]].rename(columns={"sha256": "original"})
    files = _unnest(readable["attachments"], "copy").merge(carriers, left_on="copy", right_index=True)
    files["id"] = pd.array(list(map(short_hash, files.message, files.groupby("copy").cumcount())), dtype="str")
    return files.drop(columns="copy").sort_values("message", kind="stable")


def _unreadable(parsed: pa.Table, copies: pd.DataFrame) -> pd.DataFrame:
    """Items with a problem, except where a later load could read the same place."""
    place = ["source", "position"]
    problems = parsed.select([*place, "problem"]).to_pandas().dropna().sort_values([*place, "problem"])
    mended = pd.MultiIndex.from_frame(problems[place]).isin(pd.MultiIndex.from_frame(copies[place]))
    return problems[~mended].rename(columns={"problem": "cause"})
