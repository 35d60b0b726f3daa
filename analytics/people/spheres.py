"""Work apart from private life, told by everyday words and by who writes to whom."""

import pandas as pd

from ...common.frames import among
from .mail import deliveries, is_direct

WORK, PRIVATE = "work", "private"
_PRIVATE_WORDS = (
    r"mum|mom|mommy|dad|daddy|mamma|pappa|grand(?:ma|pa|mother|father|ad)|granny|aunt|uncle|cousin|sister|brother|wife"
    r"|husband|girlfriend|boyfriend|kids|baby|honey|sweetie|darling|love you|love,|hugs|kisses|xx+|xoxo|miss you"
    r"|birthday|wedding|christmas|thanksgiving|church|party|dinner|supper|beers?|pub|drinks|movies?|cinema|concert"
    r"|football|golf|climbing|fishing|skiing|beach|garden|dog|apartment|house|saturday|sunday|weekend|tonight|dude|fun"
)
_WORK_WORDS = (
    r"agreements?|contracts?|invoices?|budget|customers?|clients?|suppliers?|projects?|reports?|drafts?|agenda"
    r"|meetings?|deadline|proposals?|review|approv\w+|attached|spreadsheet|presentation|business|company|management"
    r"|market|pricing|prices?|deals?|sales|staff|team|office|conference|analysis|data|system|issues?|documents?"
    r"|legal|policy|comments|patch\w*|bugs?|code|tests?|release|version|regards|fyi|interview|schedule\w*"
)
_OPENING = 600
_SURE = 3


def find_spheres(
    letters: pd.DataFrame, messages: pd.DataFrame, recipients: pd.DataFrame, people: pd.DataFrame
) -> pd.Series:
    """Private, where a message's own words are plainly so, or it passes between outsiders whose mail mostly is."""
    public = recipients.message[recipients.implied | among(recipients.person, people.id[people.kind == "list"])]
    closed = letters.loc[is_direct(letters) & ~among(letters.message, public), ["message", "sender"]]
    texts = closed.merge(messages[["id", "subject", "text"]], left_on="message", right_on="id")
    opening = (texts.subject + " " + texts.text.str.slice(0, _OPENING)).str.lower()
    homely, working = (opening.str.count(rf"\b(?:{words})\b").to_numpy() for words in (_PRIVATE_WORDS, _WORK_WORDS))
    sent = deliveries(closed.assign(lean=homely - working, working=working), recipients)

    organisation = people.set_index("id").organisation
    outside = sent.sender.map(organisation).astype("str") != sent.person.map(organisation).astype("str")
    ordered = sent.sender < sent.person
    pair = (sent.sender + sent.person).where(ordered, sent.person + sent.sender)
    close = sent.lean.clip(-1, 1).groupby(pair).transform("mean") > 1 / 3
    close &= sent.lean.groupby(pair).transform("sum") > 1
    private = (outside & close & (sent.lean > -_SURE)) | ((sent.lean >= _SURE) & (sent.working == 0))
    share = private.groupby(sent.message).mean()
    return among(letters.message, share.index[share >= 0.5]).map({True: PRIVATE, False: WORK}).astype("str")
