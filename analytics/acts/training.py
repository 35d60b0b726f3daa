"""Makes an act model from labelled messages."""

import random
from dataclasses import replace
from pathlib import Path

from ...common.errors import LetterbookError
from .default import DefaultModel
from .encoder import Encoder
from .examples import Example, read_examples
from .papers import PaperModel
from .stored import METHODS

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
EPOCHS = 3
FEWEST_MESSAGES = 20


def train(
    labelled: Path,
    held_out: Path | None,
    output: Path,
    method: str = "default",
    *,
    base: str = BASE_MODEL,
    epochs: int = EPOCHS,
) -> None:
    """Writes a model into the folder `output`.

    Confidences and thresholds are fitted on `held_out`, or else on a tenth of `labelled`. `base`, a BERT model's name
    or folder, and `epochs` apply to the default method.
    """
    if method not in METHODS:
        raise LetterbookError(f"There is no method {method!r}; choose one of {', '.join(METHODS)}.")
    examples, held = _split(labelled, held_out)
    try:
        output.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise LetterbookError(f"Cannot make the folder {output}: {error.strerror}.") from error
    if method == "default":
        _train_encoder(examples, base, epochs, output)
        DefaultModel.fit(Encoder(output), examples, held).save(output)
    else:
        PaperModel.fit(method, examples, held).save(output)


def _split(labelled: Path, held_out: Path | None) -> tuple[list[Example], list[Example]]:
    examples = read_examples(labelled)
    if len(examples) < FEWEST_MESSAGES:
        raise LetterbookError(f"{labelled} holds {len(examples)} messages; label at least {FEWEST_MESSAGES}.")
    if held_out:
        held = read_examples(held_out)
    else:
        random.Random(0).shuffle(examples)
        held, examples = examples[: len(examples) // 10], examples[len(examples) // 10 :]
    if not any(example.random for example in held):
        held = [replace(example, random=True) for example in held]
    return examples, held


def _train_encoder(examples: list[Example], base: str, epochs: int, output: Path) -> None:
    try:
        from .export import export
        from .finetuning import fine_tune, load_tokenizer
    except ModuleNotFoundError as error:
        raise LetterbookError(
            f"Training the default model needs {error.name}; in Letterbook's source folder, run: pip install '.[train]'"
        ) from error
    try:
        tokenizer = load_tokenizer(base)
    except (OSError, ValueError) as error:
        raise LetterbookError(f"Cannot load the base model {base}; check its name and your connection.") from error
    texts = [f"{example.subject} {example.text}" for example in examples]
    export(fine_tune(examples, base, epochs), tokenizer, texts, output)
