"""Who writes on whose behalf."""

import re

import pandas as pd

from ...common.frames import among
from ...ingest.identity.names import split_name, words
from .mail import evidence
from .naming import FULL_NAME, Directory
from .titles import closings

HEADER, COPIES, FOLDER, WORDING, SIGNATURE = (
    "sender header",
    "differing copies",
    "sent folder",
    "on behalf of",
    "named assistant",
)
_PAIR = ["agent", "principal"]
_COLUMNS = ["message", *_PAIR]
_ASSISTANT = r"(?i:assistant|asst\.?|secretary)"
_SIGNED = re.compile(rf"(?:^|\n|, )\W*(?:[\w.]+ ){{0,3}}{_ASSISTANT}\s+(?:to|for):?\s*({FULL_NAME})")
_ON_BEHALF = (
    r"(?:^|\n|\(|(?i:sent|sending this|writing|message|email) )\s*[Oo]n [Bb]ehalf [Oo]f\s+"
    rf"(?:M[rs]s?\.? |Dr\.? )?({FULL_NAME})"
)
_MY_ASSISTANT = rf"\b[Mm]y\s+(?:\w+\s+)?{_ASSISTANT}[\s,(]+(?:is\s+)?({FULL_NAME})"
_SIGNER_REACH = 100
_HABIT = 3


def find_proxies(
    messages: pd.DataFrame,
    people: pd.DataFrame,
    recipients: pd.DataFrame,
    copies: pd.DataFrame,
    agents: pd.DataFrame,
    titles: pd.DataFrame,
    directory: Directory,
) -> pd.DataFrame:
    """Each `agent` and `principal` among these people, with the messages that show it and the `signs` in them.

    It is `established` where the mail calls the agent an assistant, or shows it several times.
    """
    senders = messages[["id", "sender"]].set_axis(["message", "principal"], axis="columns")
    signs = {
        HEADER: agents.rename(columns={"person": "agent"}).merge(senders),
        WORDING: _worded(messages, "on behalf of", _ON_BEHALF, directory).set_axis(_COLUMNS, axis="columns"),
        SIGNATURE: pd.concat(
            [
                _signed(messages, people, directory),
                _worded(messages, rf"my\s+(?:\w+\s+)?{_ASSISTANT}", _MY_ASSISTANT, directory).set_axis(
                    ["message", "principal", "agent"], axis="columns"
                ),
                _by_title(titles, people),
            ]
        ),
    }
    found = pd.concat([rows[_COLUMNS].astype("str").assign(sign=sign) for sign, rows in signs.items()]).dropna()
    found = pd.concat([found, _in_sent_folders(copies, recipients, found).assign(sign=FOLDER)])
    found = pd.concat([found, _in_differing_copies(copies, found).assign(sign=COPIES)], ignore_index=True)
    found = _between_two_people(found, people)
    found = found.merge(messages[["id", "sent_at"]], left_on="message", right_on="id")
    # Messages that say so come first, as the best to cite.
    found = found.assign(silent=found.sign != SIGNATURE).sort_values(["silent", "sent_at", "message"])
    proxies = evidence(found, _PAIR, None)
    kinds = [sorted(set(signs)) for _, signs in found.groupby(_PAIR).sign]
    stated = pd.Series([SIGNATURE in signs for signs in kinds], dtype=bool)
    return proxies.assign(signs=pd.Series(kinds, dtype=object), established=stated | (proxies.messages >= _HABIT))


def _between_two_people(found: pd.DataFrame, people: pd.DataFrame) -> pd.DataFrame:
    """One surname on both sides is far more often one person under two addresses."""
    named = people[among(people.id, pd.concat([found.agent, found.principal]))]
    surname = {person: "".join(words(name)[-1:]) for person, name in zip(named.id, named.name, strict=True)}
    found = found[among(found.agent, named.id) & among(found.principal, named.id)]
    return found[found.agent.map(surname) != found.principal.map(surname)]


def _in_sent_folders(copies: pd.DataFrame, recipients: pd.DataFrame, known: pd.DataFrame) -> pd.DataFrame:
    """The custodian is the principal, unless known as the sender's agent. Mail to them may simply be misfiled."""
    others = copies[copies.outgoing & (copies.sender != copies.custodian)].dropna(subset=["sender", "custodian"])
    others = others.merge(recipients, how="left", left_on=["message", "custodian"], right_on=["message", "person"])
    others = others.loc[others.person.isna(), ["message", "sender", "custodian"]]
    turned = others.set_axis(["message", "principal", "agent"], axis="columns").merge(known[_PAIR].drop_duplicates())
    return pd.concat([turned, others[~among(others.message, turned.message)].set_axis(_COLUMNS, axis="columns")])


def _in_differing_copies(copies: pd.DataFrame, known: pd.DataFrame) -> pd.DataFrame:
    """Copies do not say which of two senders wrote for the other: another sign does, or whose mailbox holds them."""
    senders = copies[["message", "sender"]].dropna().drop_duplicates()
    senders = senders[senders.duplicated("message", keep=False)]
    pairs = senders.merge(senders, on="message").set_axis(_COLUMNS, axis="columns")
    pairs = pairs[pairs.agent != pairs.principal]
    signed = pairs.merge(known[_PAIR].drop_duplicates())
    owners = copies.loc[copies.outgoing, ["message", "custodian"]].rename(columns={"custodian": "principal"})
    return pd.concat([signed, pairs[~among(pairs.message, signed.message)].merge(owners)])


def _worded(messages: pd.DataFrame, cue: str, pattern: str, directory: Directory) -> pd.DataFrame:
    """Each message in which the pattern finds a name, its sender, and the person named. `cue` is quicker."""
    likely = messages[messages.text.str.contains(cue, case=False)]
    return likely[["id", "sender"]].assign(named=directory.find(likely.text.str.extract(pattern)[0]))


def _signed(messages: pd.DataFrame, people: pd.DataFrame, directory: Directory) -> pd.DataFrame:
    """ "Assistant to" under the sender's name, or under another name in a message from the principal's own address."""
    signed = messages[["id", "sender"]].assign(closing=closings(messages))
    signed = signed[signed.closing.str.contains(r"(?i)assistant|asst|secretary")]
    signed = signed.merge(people[["id", "name"]].rename(columns={"id": "sender"}))
    rows = []
    for message, sender, closing, name in signed.itertuples(index=False):
        if match := _SIGNED.search(closing):
            above = closing[: match.start()][-_SIGNER_REACH:]
            signer = re.search(rf"({FULL_NAME})\W*$", above)
            own = split_name(name).surname in words(above)
            rows.append((message, sender, own, signer and signer[1], match[1]))
    found = pd.DataFrame(rows, columns=["message", "sender", "own", "signer", "named"]).astype({"own": bool})
    found["principal"] = directory.find(found.named)
    other = directory.find(found.signer).where(found.sender.astype("str") == found.principal)
    return found.assign(agent=found.sender.where(found.own, other))


def _by_title(titles: pd.DataFrame, people: pd.DataFrame) -> pd.DataFrame:
    """ "Assistant to the Dean", where one person in the organisation signs as Dean."""
    titles = titles.merge(people[["id", "organisation"]].dropna().rename(columns={"id": "person"}))
    posts = titles.assign(post=titles.title.str.lower()).drop_duplicates(["organisation", "post"], keep=False)
    served = titles.assign(post=titles.title.str.extract(rf"{_ASSISTANT} to (?:the )?(.+)")[0].str.lower())
    pairs = served.merge(posts[["organisation", "post", "person"]], on=["organisation", "post"])
    return pairs[["examples", "person_x", "person_y"]].explode("examples").set_axis(_COLUMNS, axis="columns")
