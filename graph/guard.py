"""Users' Cypher may only read the graph. Neither engine's read-only mode keeps it from files or the network."""

import re

from ..common.errors import LetterbookError

_TOKEN = re.compile(
    r"""(?P<comment>//[^\r\n]*|/\*.*?\*/)|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`"""
    r"|\d+\.?\d*(?:e[+-]?\d+)?|\$?[^\W\d]\w*|\S",
    re.S | re.I,
)
_READING = {"MATCH", "OPTIONAL", "WITH", "UNWIND", "RETURN"}
# Every other clause that either engine allows after the first, and Neo4j's commands that combine with clauses.
_OTHER = {"CREATE", "INSERT", "MERGE", "SET", "DELETE", "DETACH", "REMOVE", "FOREACH", "LOAD", "CALL", "USE", "COPY"}
_OTHER |= {"SHOW", "TERMINATE"}
_NAMESPACES = {"DATE", "DATETIME", "LOCALDATETIME", "TIME", "LOCALTIME", "DURATION", "POINT"}


def check_reads_only(cypher: str) -> None:
    tokens = [token[0].upper() for token in _TOKEN.finditer(cypher) if not token["comment"]]
    tokens = tokens[:-1] if tokens[-1:] == [";"] else tokens
    if not tokens:
        raise LetterbookError("The query is empty; try MATCH (m:Message) RETURN count(m).")
    # Neo4j expands these before it reads the query, and the engines end a comment with ** in different places.
    if re.search(r"\\u|\*\*/", cypher, re.I):
        _refuse(r"\u or **/")
    if tokens[0] not in _READING:
        _refuse(tokens[0])
    for before, token, after in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False):
        is_name = before in (".", ":") or after == ":"
        if token == ";":
            _refuse("a second statement")
        if token in _OTHER and not is_name:
            _refuse(token)
    # Functions with a dotted name come from plug-ins, some of which run Cypher or read files.
    for place in (place for place, token in enumerate(tokens) if token == "("):
        outer, space, dot, name = ["", "", "", *tokens[max(place - 4, 0) : place]][-4:]
        if dot == "." and (outer == "." or space not in _NAMESPACES) or name.startswith("`") and "." in name:
            _refuse("a plug-in's function")


def _refuse(what: str) -> None:
    raise LetterbookError(
        f"A query may only read the graph, so {what} is not allowed; use MATCH, WHERE, WITH, UNWIND and RETURN."
    )
