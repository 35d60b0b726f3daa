"""The order and tracking numbers in a shop's notices."""

import re

import pandas as pd

_CUE = r"order|tracking|shipment|booking|reservation"
_NUMBER = re.compile(
    rf"\b(?:{_CUE})(?: (?:number|no\.?|id|ref\.?|reference|confirmation))*(?: is)?[\s:#(]{{1,12}}"
    r"(?=(?:[a-z-]{0,8}\d){5})(\w[\w-]{3,38}\w)\b",
    re.I,
)
# As in an advert's "To order: 1-800-555-0100".
_PHONE = re.compile(r"(?:1-)?\d{3}-\d{3}-\d{4}")
_DELIVERED = re.compile(r"[^.!?\n]{0,100}\b(?:was|were|has been|have been) delivered\b[^.!?]{0,200}[.!?]?", re.I)
_OPENING = 3000


def order_numbers(mail: pd.DataFrame) -> pd.Series:
    """By row, each number that its subject or opening calls that of an order or a parcel."""
    words = mail.subject + "\n" + mail.text.str.slice(0, _OPENING)
    # With \d or \D in the pattern, pandas leaves Arrow for the much slower re.
    cued = words[words.str.contains(rf"(?:{_CUE})[^0-9]{{1,40}}[0-9]", case=False)]
    found = {(row, number.upper()) for row, text in cued.items() for number in _NUMBER.findall(text)}
    found = {(row, number) for row, number in found if not _PHONE.fullmatch(number)}
    return pd.DataFrame(sorted(found), columns=["row", "key"]).astype({"row": int, "key": "str"}).set_index("row").key


def deliveries(notices: pd.DataFrame) -> pd.DataFrame:
    """The sentences that report a delivery, as `done` acts: the act model is made for what people write."""
    texts = zip(notices.id, notices.text.str.slice(0, _OPENING), strict=True)
    found = [(id, id, " ".join(said[0].split())) for id, text in texts if (said := _DELIVERED.search(text))]
    return pd.DataFrame(found, columns=["id", "message", "sentence"], dtype="str").assign(name="done", confidence=1.0)
