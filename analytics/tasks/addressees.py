"""To whom a request or promise is made."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ...common.frames import among

_MOST_ASKED = 5
_OPENING = 60
_CALLED = (
    r"^\W*(?:(?i:hi|hello|dear|hey|thanks|and|also|so),? )?"
    r"(?P<called>[^\s,:]+(?:(?:,|,? and| ?[&/]) ?\p{Lu}[^\s,:]+)*) ?(?:[,:\n]|-+\s)"
)


def addressees(
    acts: pd.DataFrame, messages: pd.DataFrame, links: pd.DataFrame, recipients: pd.DataFrame, people: pd.DataFrame
) -> pd.DataFrame:
    """Each act with each `recipient` that its sentence names; else its greeting; else the one answered; else To.

    The recipient is null where the act is put to a list or a crowd.
    """
    humans = people[among(people.kind, pd.Series(["person", "shared"]))].set_index("id")
    sent = recipients.merge(acts[["message", "sender"]].drop_duplicates())
    sent = sent[sent.person != sent.sender].rename(columns={"person": "recipient"})
    to = sent[sent.field == "to"]
    to = to[(to.groupby("message").recipient.transform("size") <= _MOST_ASKED) & among(to.recipient, humans.index)]
    sent["name"] = sent.recipient.map(humans.name).astype("str").str.replace(r"\s.*", "", regex=True).str.lower()
    by_id = messages.set_index("id")
    openings = acts.message.map(by_id.text.str.slice(0, _OPENING)).astype("str")
    answered = pd.DataFrame({"message": links.message, "recipient": links.parent.map(by_id.sender).astype("str")})

    places = acts.message.rename_axis("row").reset_index()
    choices = [
        _called(acts.sentence).merge(places).merge(sent),
        _called(openings).merge(places).merge(sent),
        places.merge(answered).merge(sent[sent.field == "to"]),
        places.merge(to),
    ]
    chosen = pd.concat(choice[["row", "recipient"]].assign(rank=rank) for rank, choice in enumerate(choices))
    chosen = chosen[chosen["rank"] == chosen.groupby("row")["rank"].transform("min")].drop_duplicates()
    return acts.join(chosen.set_index("row").recipient).reset_index(drop=True)


def _called(texts: pd.Series) -> pd.DataFrame:
    """The `row` and `name` for "Ben, could you" and "Hi Ben and Cleo:"."""
    found = pc.struct_field(pc.extract_regex(pa.array(texts, pa.large_string()), _CALLED), "called")
    called = pd.Series(found, texts.index, "str").dropna().str.lower()
    return called.str.findall(r"\w+").explode().astype("str").rename("name").rename_axis("row").reset_index()
