"""The words that must not leave the archive, told from stock phrases and from what open mail said first."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import networkx as nx
import numpy as np
import pandas as pd

from ...common.frames import among, seconds
from ...common.text import bare_subject, marked_forward, marked_reply
from ...ingest.parse.mime import read_mime
from ...ingest.zones import split_zones
from ..anchors import anchored_messages
from .letters import Letters, Phrases, RunSet, all_runs, fold, runs
from .parts import all_leaves
from .scope import Fact, Scope, Tables, stray_quotes

# Exports shift times by hours, so a reply can seem older than what it quotes.
_SURELY_EARLIER = 24 * 3600


@dataclass(frozen=True)
class Secrets:
    """What is looked for in all mail."""

    closed_runs: RunSet
    runs: RunSet
    """Those of closed messages and of redacted passages."""
    phrases: Phrases
    """Redacted passages, and restricted people's addresses."""
    subjects: set[bytes]
    files: set[str]
    names: set[str]
    """Those of restricted people."""


@dataclass
class Kin:
    """What is also looked for in a message that answers or quotes withheld words, at any remove."""

    texts: list[bytes] = field(default_factory=list)
    """The letters of each closed message above it."""
    redacted: list[tuple[bytes, bytes]] = field(default_factory=list)
    """The letters of each redacted one, before and after the cut."""
    labels: set[str] = field(default_factory=set)
    """Their subjects, their files' names and restricted people's names."""
    level: int | None = None
    """Its nearest quote that is of a closed message."""


def subject_key(subject: str) -> bytes:
    return fold(bare_subject(subject))


def is_inherited(subject: str) -> bool:
    return marked_reply(subject) or marked_forward(subject)


def gather(
    scope: Scope, redactions: Sequence[Fact], tables: Tables, originals: Iterable[tuple[str, bytes]]
) -> tuple[Secrets, dict[str, Kin]]:
    """`originals` has the message id and the bytes of each closed copy."""
    messages = tables["messages"].set_index("id")
    messages = messages.assign(second=seconds(messages.sent_at), body=tables["bodies"].set_index("id").body)
    messages["body"] = messages.body.fillna(messages.text)
    closed = messages[among(messages.index.to_series(), pd.Series(list(scope.closed), dtype="str"))]
    lineage, strays = _lineage(tables), stray_quotes(scope.people, tables)
    sources = anchored_messages(pd.Series([fact["message"] for fact in redactions], dtype="str"), tables)
    addresses = tables["addresses"].address[tables["addresses"].person.isin(scope.people)]
    phrases = Phrases([*(fact["passage"] for fact in redactions), *addresses])

    heirs = {id: nx.descendants(lineage, id) for id in {*scope.closed, *sources.dropna(), *strays.message}}
    unrelated = messages.drop(list(set(heirs).union(*heirs.values())))
    subjects = _own_subjects(closed, unrelated)
    for id, followers in _followers(closed, unrelated, subjects).items():
        heirs[id].update(followers)
    words, files = _contents(closed, originals)
    files = _own_files(files.join(closed.second, on="message"), tables["attachments"], unrelated)
    for file in files.itertuples():
        words[file.message].append(file.text)
    for stray in strays.itertuples():
        words[stray.message].append(stray.text)

    def own_runs(id: str) -> np.ndarray:
        quoted = messages.loc[list(nx.ancestors(lineage, id) - scope.closed)] if id in scope.closed else messages[:0]
        return np.setdiff1d(all_runs(words[id]), all_runs([*quoted.text, *quoted.signature]))

    second = messages.second.to_dict()
    closed_runs = [(own_runs(id), second[id]) for id in words]
    passage_runs = [(all_runs([fact["passage"]]), second.get(id)) for fact, id in zip(redactions, sources, strict=True)]
    secret = _not_stock([*closed_runs, *passage_runs], unrelated, phrases)
    of_closed = np.intersect1d(secret, np.concatenate([secret[:0], *(hashes for hashes, _ in closed_runs)]))

    kin: dict[str, Kin] = defaultdict(Kin)
    names = {form for name in tables["people"].name[tables["people"].id.isin(scope.people)] for form in _forms(name)}
    file_names = files.groupby("message").name.agg(set).to_dict()
    for row in closed.itertuples():
        labels = file_names.get(row.Index, set()) | names
        labels |= {bare_subject(row.subject)} if subject_key(row.subject) in subjects else set()
        for heir in heirs[row.Index] - scope.closed:
            kin[heir].texts.append(fold(row.text))
            kin[heir].labels |= labels
    for stray in strays.itertuples():
        for heir in {stray.message, *heirs[stray.message]} - scope.closed:
            kin[heir].texts.append(fold(stray.text))
            kin[heir].labels |= names
    for id in set(sources.dropna()):
        body = Letters(messages.body[id])
        for heir in {id, *heirs[id]} - scope.closed:
            kin[heir].redacted.append((body.letters, fold(body.without(phrases.find(body)))))
    shown = tables["quotations"][among(tables["quotations"].quoted, closed.index)]
    for id, level in shown.groupby("message")["level"].min().items():
        kin[str(id)].level = int(level)
    return Secrets(RunSet(of_closed), RunSet(secret), phrases, subjects, set(files.sha256), names), dict(kin)


def _lineage(tables: Tables) -> nx.DiGraph:
    """From each message to those that answer or show it."""
    shown, links = tables["quotations"], tables["links"]
    lineage = nx.DiGraph()
    lineage.add_nodes_from(tables["messages"].id.tolist())
    for pairs in (links[["parent", "message"]], shown[["quoted", "message"]], shown[["quoted", "holder"]]):
        lineage.add_edges_from(pair for pair in pairs.dropna().to_numpy().tolist() if all(map(lineage.has_node, pair)))
    return lineage


def _forms(name: str) -> Iterator[str]:
    first, *rest = name.split() or [""]
    yield from (name, f"{first} {rest[-1]}", f"{rest[-1]} {first}") if rest else (name,)


def _contents(
    closed: pd.DataFrame, originals: Iterable[tuple[str, bytes]]
) -> tuple[dict[str, list[str]], pd.DataFrame]:
    """The words of each closed message, less the headers and footers of its quotes; and its files."""
    words = defaultdict(list, {row.Index: [row.subject, row.text, row.signature] for row in closed.itertuples()})
    files, seen = [], set()
    for id, raw in originals:
        for leaf in all_leaves(read_mime(raw)):
            if (id, leaf.sha256) in seen:
                continue
            seen.add((id, leaf.sha256))
            if leaf.is_file:
                files.append((id, leaf.name, leaf.sha256, leaf.words))
            else:
                zones = split_zones(leaf.shown)
                words[id] += [zones.text, zones.signature, *(quote.text for quote in zones.quoted)]
    return words, pd.DataFrame(files, columns=["message", "name", "sha256", "text"], dtype="str")


def _own_subjects(closed: pd.DataFrame, unrelated: pd.DataFrame) -> set[bytes]:
    """The subjects that no open message had first."""
    first = closed.second.fillna(-np.inf).groupby(closed.subject.map(subject_key).astype(object)).min().to_dict()
    for subject, second in zip(unrelated.subject.tolist(), unrelated.second.tolist(), strict=True):
        if second + is_inherited(subject) * _SURELY_EARLIER < first.get(key := subject_key(subject), -np.inf):
            del first[key]
    return set(first) - {b""}


def _followers(closed: pd.DataFrame, unrelated: pd.DataFrame, subjects: set[bytes]) -> dict[str, list[str]]:
    """For each closed message, the replies and forwards that only its subject links to it."""
    by_subject = defaultdict(list)
    for id, subject in unrelated.subject.items():
        if is_inherited(subject) and (key := subject_key(subject)) in subjects:
            by_subject[key].append(id)
    return {row.Index: by_subject[subject_key(row.subject)] for row in closed.itertuples()}


def _own_files(files: pd.DataFrame, attachments: pd.DataFrame, unrelated: pd.DataFrame) -> pd.DataFrame:
    """Without those that open mail carried first, such as logos."""
    first = attachments.join(unrelated.second, on="message").groupby("sha256").second.min()
    return files[~(first.reindex(files.sha256).to_numpy(float) + _SURELY_EARLIER < files.second.to_numpy(float))]


def _not_stock(
    dated_runs: Sequence[tuple[np.ndarray, float | None]], unrelated: pd.DataFrame, phrases: Phrases
) -> np.ndarray:
    """The runs that unrelated open mail neither used before nor signs with."""
    hashes = np.concatenate([runs(b""), *(each for each, _ in dated_runs)])
    times = np.repeat(np.array([second for _, second in dated_runs], float), [len(each) for each, _ in dated_runs])
    candidates = RunSet(hashes)
    first = np.full(len(candidates.hashes), np.inf)
    np.minimum.at(first, candidates.find(hashes)[1], np.nan_to_num(times, nan=-np.inf))
    stock = np.zeros(len(first), dtype=bool)
    stock[candidates.find(all_runs(set(unrelated.signature)))[1]] = True
    for row in unrelated[unrelated.second + _SURELY_EARLIER < first.max(initial=-np.inf)].itertuples():
        text = Letters(f"{row.subject}\n{row.body}")
        places = candidates.find(runs(text.letters))[1]
        if len(places) and not any(phrases.find(text)):
            stock[places[row.second + _SURELY_EARLIER < first[places]]] = True
    return candidates.hashes[~stock]
