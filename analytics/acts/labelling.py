"""Labels messages with their acts, and gives the sentences that carry them."""

import hashlib
import inspect
import zipfile
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from ...common.errors import LetterbookError
from ...ingest.zones import prose_spans
from .language import ENGLISH, language
from .names import ACTS
from .reading import ActModel
from .sentences import prose_sentences
from .stored import locate

MAX_SUBJECT = 200

_EVIDENCE = {"row": int, "start": int, "end": int, "act": str, "confidence": float}


def label(messages: pd.DataFrame, model: str = "default") -> tuple[pd.DataFrame, pd.DataFrame]:
    """Labels the `subject` and `text` (the sender's own words) of each message, independently of the others.

    Gives a row for each message (`language`, `bulk`, `acts`, and a confidence named for each act), and a row for each
    sentence and act (`row`, `start`, `end`, `act`, `confidence`). `prose_sentences` bounds the work on a long text.
    """
    reader = _load(model, model_version(model))
    subjects = [subject[:MAX_SUBJECT] for subject in messages["subject"].fillna("")]
    texts = messages["text"].fillna("").tolist()
    spans = [prose_sentences(text) for text in texts]
    sentences = [[text[start:end] for start, end in each] for text, each in zip(texts, spans, strict=True)]
    languages = [language(" ".join(each)) for each in sentences]
    rows = [row for row, code in enumerate(languages) if code == ENGLISH and sentences[row]]
    readings = reader.read([subjects[row] for row in rows], [sentences[row] for row in rows]) if rows else []

    confidences = np.zeros((len(texts), len(ACTS)))
    bulk = np.zeros(len(texts), bool)
    evidence = []
    for row, reading in zip(rows, readings, strict=True):
        confidences[row], bulk[row] = reading.overall, reading.bulk
        places = spans[row] if reader.by_sentence else [(0, len(texts[row]))]
        for place, act in reading.evidence(reader.thresholds):
            evidence.append((row, *places[place], ACTS[act], reading.confidences[place, act]))

    acts = [[ACTS[act] for act in np.flatnonzero(passed)] for passed in confidences >= reader.thresholds]
    per_message = pd.DataFrame(
        {"language": languages, "bulk": bulk, "acts": acts, **dict(zip(ACTS, confidences.T, strict=True))},
        index=messages.index,
    )
    return per_message, pd.DataFrame(evidence, columns=list(_EVIDENCE)).astype(_EVIDENCE)


def model_version(model: str) -> str:
    """A short hash of the model's weights and of the code that applies them."""
    method, folder = locate(model)
    code = [*sorted(Path(__file__).parent.glob("*.py")), Path(inspect.getfile(prose_spans))]
    digest = hashlib.sha256()
    for path in [*sorted(folder.glob(f"{method}.*")), *code]:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


@cache
def _load(model: str, version: str) -> ActModel:
    """`version` is there for the cache, since a folder can be trained anew."""
    # These import scikit-learn and ONNX Runtime, which most commands do without.
    from .default import DefaultModel
    from .papers import PaperModel

    method, folder = locate(model)
    try:
        return DefaultModel.load(folder) if method == "default" else PaperModel.load(method, folder)
    except (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile) as error:
        raise LetterbookError(f"The act model in {folder} is damaged ({error}); train or install it again.") from error
