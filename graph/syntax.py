"""The search syntax. tantivy's own parser rejects "Re: budget" and lets NOT alone match nothing."""

import re
import unicodedata
from collections import deque

import tantivy
from tantivy import Occur, Query

from ..analytics.acts.names import ACTS
from ..common.days import start_of
from ..common.errors import LetterbookError
from .index import UNDATED

FIELD = "(?i:from|to|subject|act|after|before):"
WORD = re.compile(r"[^\W_]+")
_OPERATORS = ("(", ")", "-", '"')
# A dash that stands alone, as in "Kestrel - my decision", is no token.
_TOKEN = re.compile(rf'[()]|-(?=[\w"(])|(?:{FIELD}\s*)?(?:"[^"]*"|(?!-(?![^\s)]))[^\s()"]+)|"')
_TERM = re.compile(rf"({FIELD})?\s*(.*)", re.S)
_DEEPEST = 50


def tokens_of(search: str) -> list[str]:
    """Brackets, operators, phrases and words. The index would cut a word at an accent that is typed apart."""
    tokens = _TOKEN.findall(re.sub("[“”„]", '"', unicodedata.normalize("NFC", search)))
    return [token for token in tokens if token in _OPERATORS or WORD.search(token)]


def parse_search(index: tantivy.Index, search: str, everything: bool) -> Query:
    tokens = deque(tokens_of(search))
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
    field, typed = _TERM.findall(token)[0]
    field, value = field.lower().removesuffix(":"), typed.strip('"')
    if not (words := WORD.findall(value)):
        raise _mistake(f"lacks a word after {field}:")
    if field in ("after", "before"):
        second = int(start_of(value).timestamp())
        low, high = (second, -UNDATED) if field == "after" else (UNDATED + 1, second - 1)
        return Query.range_query(index.schema, "sent_at", tantivy.FieldType.Integer, low, high)
    if field == "act":
        acts = [act for act in ACTS if value.lower() in (act, act.partition("_")[0])]
        if not acts:
            raise LetterbookError(f"There is no act called {value}; the acts are {', '.join(ACTS)}.")
        return Query.boolean_query(
            [(Occur.Should, Query.term_query(index.schema, "act", act, "basic")) for act in acts]
        )
    fields = [field] if field else fields
    # tantivy's only search by prefix that passes through the tokenizer is a fuzzy one, here at no distance.
    prefixes: dict[str, tuple[bool, int, bool]] = dict.fromkeys(fields, (True, 0, False))
    return index.parse_query(f'"{" ".join(words)}"', fields, fuzzy_fields=prefixes if typed == f"{words[0]}*" else {})


def _mistake(what: str) -> LetterbookError:
    return LetterbookError(
        f'The search {what}; use words, prefix*, "a phrase", AND, OR, NOT, brackets, '
        "from:, to:, subject:, act:, after: and before:."
    )
