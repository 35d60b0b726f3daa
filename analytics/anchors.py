"""Messages and people are clusters that new mail can change, so corrections rest on checksums and addresses."""

from collections.abc import Mapping

import pandas as pd


def anchored_messages(anchors: pd.Series, tables: Mapping[str, pd.DataFrame]) -> pd.Series:
    """The id of the message of each checksum, or NaN. A recovered message has no copy, and is anchored by its id."""
    return _resolve(anchors, tables["copies"].set_index("sha256").message, tables["messages"].id)


def anchored_people(anchors: pd.Series, tables: Mapping[str, pd.DataFrame]) -> pd.Series:
    """The id of the person at each address, or NaN. Someone known only by name is anchored by their id."""
    return _resolve(anchors, tables["addresses"].set_index("address").person, tables["people"].id)


def _resolve(anchors: pd.Series, owners: pd.Series, ids: pd.Series) -> pd.Series:
    known = pd.concat([owners, ids.set_axis(ids)])
    return known[~known.index.duplicated()].reindex(anchors).set_axis(anchors.index)
