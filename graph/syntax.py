"""The search syntax. tantivy's own parser rejects "Re: budget" and lets NOT alone match nothing."""

import re
from collections import deque
from datetime import UTC, datetime

import tantivy
from tantivy import Occur, Query

from ..analytics.acts.names import ACTS
from ..common.errors import LetterbookError
from .index import UNDATED

TOKEN = re.compile(r'[()]|-(?=[\w"(])|(?:(?:from|to|subject|act|after|before):\s*)?(?:"[^"]*"|[^\s()"]+)|"', re.I)
_FIELD = re.compile(r"(?:(from|to|subject|act|after|before):\s*)?(.*)", re.I | re.S)
_DAY = re.compile(r"(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?))?)?")
_DEEPEST = 50


def parse_search(index: tantivy.Index, search: str, everything: bool) -> Query:
    tokens = deque(TOKEN.findall(re.sub("[“”„]", '"', search)))
    if not re.search(r"[^\W_]", search):
        raise _mistake("lacks a word")
    fields = ["subject", "text", "body"] if everything else ["subject", "text"]

    def either(depth: int) -> Query:
        choices = [both(depth)]
        while tokens and tokens[0] == "OR":
            tokens.popleft()
            choices.append(both(depth))
        return Query.boolean_query([(Occur.Should, choice) for choice in choices])

    def both(depth: int) -> Query:
        parts = [single(depth)]
        while tokens and tokens[0] not in ("OR", ")"):
            if tokens[0] == "AND":
                tokens.popleft()
            parts.append(single(depth))
        return Query.boolean_query([(Occur.Must, part) for part in parts])

    def single(depth: int) -> Query:
        if depth > _DEEPEST:
            raise _mistake(f"is nested more than {_DEEPEST} deep")
        token = tokens.popleft() if tokens else ")"
        if token in ("NOT", "-"):
            return Query.boolean_query([(Occur.Must, Query.all_query()), (Occur.MustNot, single(depth + 1))])
        if token == "(":
            inner = either(depth + 1)
            if not tokens:
                raise _mistake("has a bracket that is not closed")
            tokens.popleft()
            return inner
        if token in ("AND", "OR", ")", '"'):
            raise _mistake("has a quotation mark that is not closed" if token == '"' else "lacks a word")
        return _term(index, token, fields)

    query = either(0)
    if tokens:
        raise _mistake("closes a bracket that was not opened")
    return query


def _term(index: tantivy.Index, token: str, fields: list[str]) -> Query:
    ((field, value),) = _FIELD.findall(token)[:1]
    field, value = field.lower(), value.strip('"')
    if field in ("after", "before"):
        second = _start_of(value)
        low, high = (second, -UNDATED) if field == "after" else (UNDATED + 1, second - 1)
        return Query.range_query(index.schema, "sent_at", tantivy.FieldType.Integer, low, high)
    if field == "act":
        acts = [act for act in ACTS if value.lower() in (act, act.partition("_")[0])]
        if not acts:
            raise LetterbookError(f"There is no act called {value}; the acts are {', '.join(ACTS)}.")
        return Query.boolean_query(
            [(Occur.Should, Query.term_query(index.schema, "act", act, "basic")) for act in acts]
        )
    words = " ".join(re.findall(r"[^\W_]+", value))
    return index.parse_query(f'"{words}"', [field] if field else fields) if words else Query.all_query()


def _start_of(day: str) -> int:
    try:
        parts = _DAY.fullmatch(day).groups("1")  # pyright: ignore[reportOptionalMemberAccess]
        return int(datetime(int(parts[0]), int(parts[1]), int(parts[2]), tzinfo=UTC).timestamp())
    except (AttributeError, ValueError):
        raise LetterbookError(
            f"{day} is not a date that the search reads; write 2001-05-14, 2001-05 or 2001."
        ) from None


def _mistake(what: str) -> LetterbookError:
    return LetterbookError(
        f'The search {what}; use words, "a phrase", AND, OR, NOT, brackets, '
        "from:, to:, subject:, act:, after: and before:."
    )
