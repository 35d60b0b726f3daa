"""Which messages were posted to a list."""

import pandas as pd

from ...common.frames import among


def is_post(messages: pd.Series, recipients: pd.DataFrame, people: pd.DataFrame) -> pd.Series:
    """Whether each of these ids was sent to a list or, as list archives show their posts, to nobody."""
    stated = recipients[~recipients.implied]
    to_list = stated.message[among(stated.person, people.id[people.kind == "list"])]
    return among(messages, to_list) | ~among(messages, stated.message)
