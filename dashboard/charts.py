"""Vega-Lite charts. Each mark is a link, to the address in its row's `href`."""

import json
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
import streamlit as st
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from .markup import TONES, snippet

BLUE, GREY = "#5b9bbd", "#8a8f96"
TONE_COLOURS = dict(zip(TONES, ["#3d8fc4", "#9673c9", "#d4604f", "#3f9e6b", "#d19a2e"], strict=True))
_GROUP_COLOURS = ["#3d8fc4", "#d19a2e", "#3f9e6b", "#d4604f", "#9673c9", "#3fb0ac", "#c976a6", "#9c8060"]
_LINK = {"href": {"field": "href"}, "tooltip": {"field": "tip"}}
_MONTHS = {
    "field": "month",
    "type": "temporal",
    "timeUnit": "utcyearmonth",
    "title": None,
    "axis": {"grid": False, "labelSeparation": 12, "labelAlign": "left", "labelFlush": False, "labelBound": True},
}
_LONGEST_LABEL = 26
_LANE, _ROW, _COLUMNS = 22, 42, 10
# A bare wheel is left to scroll the page.
_WITH_SHIFT = {"zoom": "wheel![event.shiftKey]"}


def histogram(counts: pd.DataFrame, height: int = 130) -> None:
    """Of `messages` by `month`, stacked by `kind` if there is one."""
    up = {"field": "messages", "type": "quantitative", "title": None, "axis": {"tickCount": 3, "tickMinStep": 1}}
    encoding: dict[str, Any] = {"x": _MONTHS, "y": up, **_LINK}
    if "kind" in counts:
        encoding["color"] = _colour("kind", dict(zip(counts.kind.unique(), [BLUE, "#d1a654"], strict=False)))
        height += 35
    _draw({"mark": {"type": "bar", "color": BLUE}, "encoding": encoding, "data": _values(counts)}, height)


def heat_map(counts: pd.DataFrame) -> None:
    """Of `messages` by `month` and `lane`; a month without any stays blank."""
    shade = {"field": "messages", "type": "quantitative", "scale": {"type": "log", "range": [0.2, 1]}, "legend": None}
    encoding = {
        "x": _MONTHS,
        "y": _lanes(sorted(counts.lane.unique())),
        "color": _colour("direction", {"received": BLUE, "sent": "#d1a654"}) | {"legend": None},
        "opacity": shade,
        **_LINK,
    }
    _draw(
        {"mark": {"type": "rect", "height": {"band": 0.88}}, "encoding": encoding, "data": _values(counts)},
        17 * counts.lane.nunique() + 40,
    )


def timeline(points: pd.DataFrame, order: list[str], kinds: dict[str, str]) -> None:
    """A point at each `time` and `lane`, coloured by `kind`, with a line from its `parent_time` and `parent_lane`."""
    days = "%Y-%m-%d" if points.time.max() - points.time.min() > pd.Timedelta(days=8) else "%Y-%m-%d %H:%M"
    across = {
        "field": "time",
        "type": "temporal",
        "title": None,
        "scale": {"type": "utc", "padding": 14},
        "axis": {"format": days, "tickCount": 8},
    }
    place = {"x": across, "y": _lanes(order, grid=True)}
    lines = {
        "transform": [{"filter": "isValid(datum.parent_time) && isValid(datum.parent_lane)"}],
        "mark": {"type": "rule", "color": GREY, "opacity": 0.45, "clip": True},
        "encoding": {**place, "x2": {"field": "parent_time"}, "y2": {"field": "parent_lane"}},
    }
    dots = {
        "mark": {"type": "circle", "size": 110, "opacity": 0.95, "clip": True},
        "encoding": {**place, "color": _colour("kind", kinds), **_LINK},
        "params": [
            {"name": "zoom", "select": {"type": "interval", "encodings": ["x"], **_WITH_SHIFT}, "bind": "scales"}
        ],
    }
    layers = [lines, dots] if "parent_time" in points else [dots]
    data = _values(points) | {"format": {"parse": {"time": "date", "parent_time": "date"}}}
    _draw({"layer": layers, "data": data}, _LANE * len(order) + 85)


def graph(nodes: pd.DataFrame, edges: pd.DataFrame, kinds: dict[str, str] | None = None) -> None:
    """`nodes` have an `id`, `label` and `group`; `edges` a `start`, `end`, `weight`, and with `kinds` a `kind`."""
    drawn = nx.from_pandas_edgelist(edges, "start", "end", ["weight"])
    rows = 8 + len(drawn) // 7
    places = _places(drawn, rows)
    sizes = nodes.id.map(dict(drawn.degree(weight="weight")))
    nodes = nodes.assign(size=sizes, label=[snippet(label, _LONGEST_LABEL) for label in nodes.label])
    nodes = nodes.join(places, on="id", how="inner")
    edges = edges.join(places, on="start").join(places, on="end", rsuffix="2")
    place = {
        axis: {"field": axis, "type": "quantitative", "axis": None, "scale": {"domain": [-margin, margin]}}
        for axis, margin in (("x", 1.14), ("y", 1.1))
    }
    near = "!isValid(pointed.id) || pointed.id[0] == datum.start || pointed.id[0] == datum.end"
    lines = {
        "data": _values(edges),
        "mark": {"type": "rule", "color": GREY, "clip": True},
        "encoding": {
            **place,
            "x2": {"field": "x2"},
            "y2": {"field": "y2"},
            "strokeWidth": _scaled("weight", [1, 6]),
            "opacity": {"condition": {"test": near, "value": 0.7 if kinds else 0.45}, "value": 0.06},
            **({"color": _colour("kind", kinds)} if kinds else {}),
            **_LINK,
        },
    }
    groups = dict(zip(nodes.group.value_counts().index, _GROUP_COLOURS, strict=False))
    colours = nodes.group.map({} if kinds else groups).fillna(GREY if kinds or groups else BLUE)
    dots = {
        "data": _values(nodes.assign(colour=colours)),
        "mark": {"type": "circle", "opacity": 1, "clip": True},
        "encoding": {**place, "size": _scaled("size", [40, 480]), "fill": {"field": "colour", "scale": None}, **_LINK},
        "params": [
            {"name": "zoom", "select": {"type": "interval", **_WITH_SHIFT}, "bind": "scales"},
            {
                "name": "pointed",
                "select": {"type": "point", "fields": ["id"], "on": "pointerover", "clear": "pointerout"},
            },
        ],
    }
    names = {
        "data": _values(nodes),
        "mark": {"type": "text", "dy": -15, "fontSize": 12, "color": "currentColor", "clip": True},
        "encoding": {**place, "text": {"field": "label"}, **_LINK},
    }
    _draw({"layer": [lines, dots, names]}, _ROW * rows + 40)


def _places(drawn: nx.Graph, rows: int) -> pd.DataFrame:
    """Springs bring the close together; each node then takes a place on a lattice, so that no names overlap."""
    pulls = nx.Graph((a, b, {"weight": weight**0.25}) for a, b, weight in drawn.edges(data="weight"))
    sprung = pd.DataFrame(nx.spring_layout(pulls, k=2 / len(pulls) ** 0.5, iterations=120, seed=1), ["x", "y"]).T
    wanted = (0.3 * sprung + 0.7 * (2 * sprung.rank() - 1 - len(sprung)) / len(sprung)).to_numpy()
    down, across = np.divmod(np.arange(rows * _COLUMNS), _COLUMNS)
    # Staggered and tilted, so that a line seldom runs through a third node.
    lattice = (
        np.column_stack([(across + down * 0.38 % 1) / _COLUMNS, (down + across % 3 * 0.25) / (rows - 0.5)]) * 2 - 1
    )
    _, taken = linear_sum_assignment(cdist(wanted, lattice, "sqeuclidean"))
    return pd.DataFrame(lattice[taken], sprung.index, sprung.columns)


def _scaled(field: str, extent: list[int]) -> dict[str, Any]:
    return {"field": field, "type": "quantitative", "scale": {"type": "sqrt", "range": extent}, "legend": None}


def _lanes(order: list[str], grid: bool = False) -> dict[str, Any]:
    axis = {"labelLimit": 220, "labelOverlap": False, "grid": grid}
    return {"field": "lane", "type": "nominal", "title": None, "scale": {"domain": order}, "axis": axis}


def _colour(field: str, colours: dict[str, str]) -> dict[str, Any]:
    scale = {"domain": list(colours), "range": list(colours.values())}
    return {
        "field": field,
        "type": "nominal",
        "scale": scale,
        "legend": {"title": None, "orient": "bottom", "offset": 6, "labelLimit": 400},
    }


def _values(rows: pd.DataFrame) -> dict[str, Any]:
    return {"values": json.loads(rows.to_json(orient="records", date_format="iso"))}


def _draw(chart: dict[str, Any], height: int) -> None:
    # Streamlit would send data at the top level apart from the chart, and draw it twice.
    spec = {"layer": [chart], "padding": {"top": 4, "bottom": 2}}
    st.vega_lite_chart(spec=spec, height=height, width="stretch")
