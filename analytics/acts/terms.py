"""The terms that each linear model counts."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

import snowballstemmer

_WORD = re.compile(r"\w\w+")
_WORD_OR_MARK = re.compile(r"\w+|[^\w\s]")
_NUMBER = re.compile(r"\d+")


def words(text: str) -> list[str]:
    """Khoussainov and Kushmerick's raw terms."""
    return _WORD.findall(text.lower())


def stemmed_ngrams(text: str) -> list[str]:
    """Leuski's stemmed, stopped 1- to 3-grams."""
    tokens = _spacy_tokenizer()(" ".join(text.lower().split()))
    return _ngrams([_stem(token.text) for token in tokens if not (token.is_stop or token.is_punct)])


def sentence_ngrams(sentence: str) -> list[str]:
    """1- to 3-grams with stop words, punctuation and both ends, which is where most acts show."""
    return _ngrams(["<s>", *_WORD_OR_MARK.findall(_NUMBER.sub("0", sentence.lower())), "</s>"])


def _ngrams(tokens: list[str]) -> list[str]:
    pairs = zip(tokens, tokens[1:], strict=False)
    triples = zip(tokens, tokens[1:], tokens[2:], strict=False)
    return [*tokens, *map(" ".join, pairs), *map(" ".join, triples)]


@cache
def _spacy_tokenizer() -> Callable:
    import spacy  # slow to import, and only one model needs it

    return spacy.blank("en").tokenizer


_stem = lru_cache(100_000)(snowballstemmer.stemmer("english").stemWord)
