"""The topics job: clusters of messages, named by the phrases that set their subjects apart."""

import re

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from sklearn.cluster import MiniBatchKMeans
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer, TfidfTransformer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from ...common.frames import among, joined
from ...common.text import bare_subject, short_hash
from ...ingest.identity.names import is_personal, split_name
from .spheres import WORK

METHODS = ("default", "leuski")
_MAIL_WORDS = """
    able actually ask asked attached best better cheers com come dear did didn does doesn doing don email fine
    forward fwd fyi getting going good got great hello hey hope http https isn just know let like look looking
    looks mail make maybe message need needs new okay org probably question questions really regards right said
    say send sent sorry subject sure thank thanks thing things think time today tomorrow try use used using want
    way week won www yes yesterday monday tuesday wednesday thursday friday january february march april june
    july august september october november december doc xls pdf html file
"""
STOP_WORDS = ENGLISH_STOP_WORDS | frozenset(_MAIL_WORDS.split())
_WORD = r"\b[^\W\d_]{3,20}\b"
_OPENING = 600
_LONGEST_CONVERSATION = 3000
_SUBJECT_WEIGHT = 3
_VOCABULARY = 20_000
_DIMENSIONS = 100
_MOST_TOPICS = 200
_LEAST_FIT = 0.5
_TERMS = 10
_PHRASES = 3


def find_topics(
    messages: pd.DataFrame, people: pd.DataFrame, message_spheres: pd.DataFrame, method: str = "default"
) -> dict[str, pd.DataFrame]:
    """Leuski's method clusters single messages and places them all. The default keeps a conversation together,
    and leaves out private mail and whatever lies far from every topic."""
    published = method == "leuski"
    spheres = message_spheres.dropna() if published else message_spheres[message_spheres.sphere == WORK]
    mail = messages.loc[among(messages.id, spheres.id), ["id", "sender", "subject", "text"]].sort_values("id")
    mail["subject"] = pd.array([bare_subject(subject).lower() for subject in mail.subject.tolist()], dtype="str")
    mail["unit"] = mail.id if published else mail.subject.where(mail.subject.str.len() > 3, mail.id)
    units = mail.drop_duplicates("unit").set_index("unit")[["subject"]]
    units["text"] = joined(mail.unit, mail.text.str.slice(0, _OPENING)).str.slice(0, _LONGEST_CONVERSATION)

    stop_words = sorted(STOP_WORDS | _personal_names(people[among(people.id, mail.sender)]))
    vectors, terms = _vectors(units, stop_words)
    units["cluster"], units["weight"] = _clusters(vectors)
    placed = (units.weight > (0 if published else _LEAST_FIT)).to_numpy()
    about = mail[["id", "unit"]].merge(units.loc[placed, ["cluster", "weight"]], left_on="unit", right_index=True)
    topics = _described(units[placed], vectors[placed], terms, stop_words)
    topics["messages"] = about.cluster.value_counts()
    topics["id"] = about.groupby("cluster").id.min().map(lambda first: short_hash("topic", first)).astype("str")
    about = about.assign(topic=about.cluster.map(topics.id).astype("str"), weight=about.weight.round(3))
    return {
        "topics": topics.reset_index(drop=True),
        "message_topics": about.rename(columns={"id": "message"})[["message", "topic", "weight"]],
    }


def _personal_names(people: pd.DataFrame) -> set[str]:
    names = people.name[people.kind == "person"].str.lower().tolist()
    return {word for name in names if is_personal(split_name(name)) for word in re.findall(_WORD, name)}


def _counted(texts: list[str], stop_words: list[str], longest: int = 1) -> tuple[csr_array, np.ndarray]:
    counter = CountVectorizer(token_pattern=_WORD, stop_words=stop_words, ngram_range=(1, longest), dtype=np.float32)
    # The last document keeps the vocabulary from being empty.
    return csr_array(counter.fit_transform([*texts, "letterbook"]))[:-1], counter.get_feature_names_out()


def _vectors(units: pd.DataFrame, stop_words: list[str]) -> tuple[csr_array, np.ndarray]:
    counts, terms = _counted(((units.subject + " ") * _SUBJECT_WEIGHT + units.text).tolist(), stop_words)
    spread = (counts > 0).sum(axis=0)
    kept = np.argsort(-spread, kind="stable")[: min(_VOCABULARY, max(1, (spread > 1).sum()))]
    counts = counts[:, kept]
    return csr_array(TfidfTransformer(sublinear_tf=True).fit_transform(counts) if len(units) else counts), terms[kept]


def _clusters(vectors: csr_array) -> tuple[np.ndarray, np.ndarray]:
    """Each row's cluster, and its cosine with that cluster's centre."""
    size = vectors.shape[0]
    if not vectors.nnz:
        return np.zeros(size, dtype=int), np.zeros(size)
    wanted = min(_MOST_TOPICS, round(1.5 * size**0.5), size)
    left, strengths, _ = randomized_svd(vectors, min(_DIMENSIONS, wanted), n_iter=3, random_state=0)
    points = normalize(left * strengths) * (vectors.sum(axis=1) > 0)[:, None]
    model = MiniBatchKMeans(wanted, batch_size=4096, n_init=1, max_iter=20, random_state=0).fit(points)
    return model.labels_, (points * normalize(model.cluster_centers_)[model.labels_]).sum(axis=1)


def _described(units: pd.DataFrame, vectors: csr_array, terms: np.ndarray, stop_words: list[str]) -> pd.DataFrame:
    """By cluster, its `name` and heaviest `terms`."""
    in_subjects, phrases = _counted(units.subject.tolist(), stop_words, longest=2)
    everywhere = np.maximum(in_subjects.sum(axis=0), 1)
    overall = np.maximum(vectors.sum(axis=0), 1e-9)
    lengths = np.array([len(phrase.split()) for phrase in phrases])
    rows = {}
    for cluster, members in units.groupby("cluster").indices.items():
        weights = vectors[members].sum(axis=0)
        heaviest = _best(terms, weights * np.sqrt(weights / overall))
        here = in_subjects[members].sum(axis=0)
        scores = here * (here > 1) * np.sqrt(here / everywhere) * lengths
        telling = [phrase for phrase in _best(phrases, scores) if set(phrase.split()) <= set(heaviest)]
        rows[cluster] = (_name([*telling, *heaviest]), heaviest)
    return pd.DataFrame(list(rows.values()), list(rows), ["name", "terms"])


def _best(terms: np.ndarray, scores: np.ndarray) -> list[str]:
    scored = np.flatnonzero(scores)
    return terms[scored[np.argsort(-scores[scored], kind="stable")[:_TERMS]]].tolist()


def _name(phrases: list[str]) -> str:
    chosen: list[str] = []
    for phrase in phrases:
        used = {word[:5] for earlier in chosen for word in earlier.split()}
        if used.isdisjoint(word[:5] for word in phrase.split()):
            chosen.append(phrase)
    return ", ".join(chosen[:_PHRASES]).capitalize()
