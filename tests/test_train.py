import json
from importlib.util import find_spec

import numpy as np
import pandas as pd
import pytest

from letterbook.analytics.acts import label, model_version
from letterbook.analytics.acts.calibration import best_thresholds, calibrated, fit_calibration
from letterbook.analytics.acts.encoder import Encoder
from letterbook.analytics.acts.examples import read_examples
from letterbook.analytics.acts.training import train
from letterbook.analytics.acts.windows import windows
from letterbook.common.errors import LetterbookError

HAS_EXTRA = all(find_spec(name) for name in ("torch", "transformers", "onnx"))
needs_extra = pytest.mark.skipif(not HAS_EXTRA, reason="needs the train extra")

# Cues that mean nothing to the shipped models, so that only training can have taught them.
CUES = {"apples": "commit", "boats": "refuse", "clouds": "deliver"}
THINGS = ["report", "budget", "contract", "invoice", "draft"]


def write_examples(path, count=300):
    cues = list(CUES.items())
    rows = [
        {"subject": "note", "sentences": [{"text": f"The {THINGS[n % 5]} has {cue}.", "acts": [act]}]}
        for n, (cue, act) in enumerate(cues * (count // len(cues)))
    ]
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def acts_of_cues(folder):
    messages = pd.DataFrame({"subject": "note", "text": [f"The draft has {cue}." for cue in CUES]})
    return label(messages, str(folder))[0]["acts"].tolist()


@pytest.fixture
def labelled(tmp_path):
    return write_examples(tmp_path / "labelled.jsonl")


@pytest.fixture
def tiny_bert(tmp_path):
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "né", ".", "the", "has", "note", *CUES, *THINGS]
    BertTokenizer(vocab={word: n for n, word in enumerate(words)}).save_pretrained(tmp_path / "bert")
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
    torch.manual_seed(0)
    BertModel(BertConfig(vocab_size=len(words), initializer_range=0.2, **sizes)).save_pretrained(tmp_path / "bert")
    return str(tmp_path / "bert")


@pytest.mark.parametrize("method", ["khoussainov", "leuski"])
def test_a_paper_model_learns_its_labels(labelled, tmp_path, method):
    train(labelled, None, tmp_path / "model", method)
    assert acts_of_cues(tmp_path / "model") == [[act] for act in CUES.values()]


@needs_extra
def test_the_default_model_learns_its_labels(labelled, tmp_path, tiny_bert):
    train(labelled, write_examples(tmp_path / "held.jsonl", 60), tmp_path / "model", "default", base=tiny_bert)
    assert acts_of_cues(tmp_path / "model") == [[act] for act in CUES.values()]


@needs_extra
def test_the_exported_encoder_matches_torch(labelled, tmp_path, tiny_bert):
    import torch

    from letterbook.analytics.acts.export import export
    from letterbook.analytics.acts.finetuning import fine_tune, load_tokenizer

    scorer, tokenizer = fine_tune(read_examples(labelled), tiny_bert, 2), load_tokenizer(tiny_bert)
    export(scorer, tokenizer, [], tmp_path)
    sentences = ["The draft has boats.", "Apples.", "The budget has the report."]
    (window,) = windows(tokenizer, "note", sentences)
    expected = scorer(torch.tensor([window.tokens]), torch.tensor([window.segments]))[0].detach().numpy()
    logits, bulk = Encoder(tmp_path).logits("note", sentences)
    np.testing.assert_allclose(logits, expected[1:, :-1], atol=0.1)
    assert bulk == pytest.approx(expected[0, -1], abs=0.1)


@pytest.mark.skipif(HAS_EXTRA, reason="the train extra is installed")
def test_a_missing_extra_is_named(labelled, tmp_path):
    with pytest.raises(LetterbookError, match=r"\.\[train\]"):
        train(labelled, None, tmp_path / "model", "default")


def test_the_version_follows_the_weights(labelled, tmp_path):
    versions = []
    for source in (labelled, labelled, write_examples(tmp_path / "fewer.jsonl", 90)):
        train(source, None, tmp_path / "model", "khoussainov")
        versions.append(model_version(str(tmp_path / "model")))
    assert versions[0] == versions[1] != versions[2]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"{oops", "not JSON"),
        (b'"\xff"', "utf-8"),
        (b"[]", "a JSON object"),
        (b"{}", '"sentences" must be a list'),
        (b'{"sentences": [{"text": "Hi"}]}', 'an "acts" list'),
        (b'{"sentences": [{"text": "Hi", "acts": ["greet"]}]}', "unknown act 'greet'"),
        (b'{"bulk": "no", "sentences": [{"text": "Hi", "acts": []}]}', "true or false"),
    ],
)
def test_a_bad_line_is_named(labelled, tmp_path, line, cause):
    labelled.write_bytes(labelled.read_bytes() + line)
    with pytest.raises(LetterbookError, match=f"line 301: .*{cause}"):
        train(labelled, None, tmp_path / "model", "leuski")


def test_unusable_arguments_are_explained(labelled, tmp_path):
    with pytest.raises(LetterbookError, match="Cannot read"):
        train(tmp_path / "absent.jsonl", None, tmp_path, "leuski")
    with pytest.raises(LetterbookError, match="label at least"):
        train(write_examples(tmp_path / "few.jsonl", 3), None, tmp_path, "leuski")
    with pytest.raises(LetterbookError, match="no method"):
        train(labelled, None, tmp_path, "cohen")
    with pytest.raises(LetterbookError, match="Cannot make the folder"):
        train(labelled, None, labelled, "leuski")


def test_calibration_recovers_frequencies():
    scores = np.repeat([-1.0, 1.0], 1000).reshape(-1, 1, 1)
    targets = np.concatenate([np.arange(1000) < 100, np.arange(1000) < 700])[:, None]
    confidences = calibrated(scores, fit_calibration(scores, targets))
    assert confidences[[0, -1], 0] == pytest.approx([0.1, 0.7], abs=0.01)


def test_an_uncertain_act_gets_a_lower_threshold():
    certain, uncertain = best_thresholds(np.array([[1.0, 0.4], [1.0, 0.4], [0.0, 0.4]]))
    assert (certain, uncertain) == pytest.approx((0.5, 0.4 / 1.4))
