# pyright: reportMissingImports=false
"""Fine-tunes a pretrained encoder to score each sentence of a window. Needs the `train` extra."""

import random
from collections.abc import Iterator

import numpy as np
import torch
from tokenizers import Tokenizer
from torch.nn.functional import binary_cross_entropy_with_logits, one_hot
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

from .examples import Example
from .names import ACTS
from .windows import Window, windows

BATCH_TOKENS = 1280
LEARNING_RATE = 2.5e-4
LOWEST_LAYER_RATE = 0.35
OTHER_SENTENCE_BIAS = -2.0
TOKEN_DROPOUT = 0.04
PADDING = -1

Labelled = tuple[Window, np.ndarray]


class SentenceScorer(torch.nn.Module):
    """Gives each segment a logit for each act and one for bulk, which is read from the subject's segment."""

    def __init__(self, base: str) -> None:
        super().__init__()
        # Drawing dropout masks is slow on a CPU; dropping tokens regularises instead.
        self.bert = AutoModel.from_pretrained(
            base,
            add_pooling_layer=False,
            attn_implementation="eager",
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        self.head = torch.nn.Linear(self.bert.config.hidden_size, len(ACTS) + 1)

    def forward(self, tokens: torch.Tensor, segments: torch.Tensor) -> torch.Tensor:
        # Attention starts out mostly within the sentence, which a few epochs would otherwise be spent learning.
        bias = (segments[:, :, None] != segments[:, None, :]) * OTHER_SENTENCE_BIAS
        bias = bias.masked_fill(segments[:, None, :] == PADDING, -1e4)[:, None]
        if self.training:
            bias = bias.bfloat16()
        states = self.bert.embeddings(tokens)
        for layer in self.bert.encoder.layer:
            states = layer(states, bias)
        members = one_hot(segments - PADDING)[:, :, 1:].transpose(1, 2).float()
        return self.head(members @ states / members.sum(2, keepdim=True).clamp(min=1))


def load_tokenizer(base: str) -> Tokenizer:
    tokenizer = AutoTokenizer.from_pretrained(base).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def fine_tune(examples: list[Example], base: str, epochs: int) -> SentenceScorer:
    torch.manual_seed(0)
    shuffler = random.Random(0)
    tokenizer = load_tokenizer(base)
    labelled = [pair for example in examples for pair in _labelled_windows(tokenizer, example)]
    batches = [batch for _ in range(epochs) for batch in _batches(labelled, shuffler)]

    prior = torch.tensor(np.nanmean(np.vstack([targets for _, targets in labelled]), axis=0)).clamp(1e-3, 0.5)
    # Rare acts count as much as common ones in macro-F1. Calibration undoes the shift.
    positive_weight = (0.1 / prior).sqrt().clamp(min=1)
    scorer = SentenceScorer(base)
    scorer.head.bias.data = (prior * positive_weight).logit()
    optimizer = _optimizer(scorer)
    schedule = get_linear_schedule_with_warmup(optimizer, len(batches) // 20, len(batches))
    for batch in tqdm(batches, desc="Fine-tuning", unit="batch", disable=None):
        tokens, segments, targets = _tensors(batch)
        tokens[torch.rand(tokens.shape) < TOKEN_DROPOUT] = tokenizer.token_to_id("[MASK]")
        with torch.autocast("cpu", torch.bfloat16):
            logits = scorer(tokens, segments)
        losses = binary_cross_entropy_with_logits(
            logits.float(), targets.nan_to_num(), pos_weight=positive_weight, reduction="none"
        )
        (losses[~targets.isnan()].sum() / 100).backward()
        torch.nn.utils.clip_grad_norm_(scorer.parameters(), 2.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
    return scorer.eval()


def _optimizer(scorer: SentenceScorer) -> torch.optim.Optimizer:
    # Frozen embeddings keep unseen words comparable with seen ones, and halve the optimiser's work.
    scorer.bert.embeddings.requires_grad_(False)
    layers = scorer.bert.encoder.layer
    rates = LEARNING_RATE * np.geomspace(LOWEST_LAYER_RATE, 1, len(layers))
    groups = [{"params": layer.parameters(), "lr": float(rate)} for layer, rate in zip(layers, rates, strict=True)]
    groups.append({"params": scorer.head.parameters(), "lr": 8 * LEARNING_RATE})
    return torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)


def _labelled_windows(tokenizer: Tokenizer, example: Example) -> Iterator[Labelled]:
    for window in windows(tokenizer, example.subject, example.sentences):
        targets = np.full((window.segments[-1] + 1, len(ACTS) + 1), np.nan, np.float32)
        targets[0, -1] = example.bulk
        targets[1:, :-1] = example.acts[window.sentences]
        yield window, targets


def _batches(labelled: list[Labelled], shuffler: random.Random) -> list[list[Labelled]]:
    """Batches of windows of about one length, in random order."""
    batches: list[list[Labelled]] = [[]]
    for pair in sorted(labelled, key=lambda pair: (_padded_length(pair[0]), shuffler.random())):
        if (len(batches[-1]) + 1) * _padded_length(pair[0]) > BATCH_TOKENS:
            batches.append([])
        batches[-1].append(pair)
    shuffler.shuffle(batches)
    return batches


def _padded_length(window: Window) -> int:
    # Each new shape compiles new kernels.
    return -(-len(window.tokens) // 8) * 8


def _tensors(batch: list[Labelled]) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    tokens = torch.zeros(len(batch), max(_padded_length(window) for window, _ in batch), dtype=torch.long)
    segments = torch.full_like(tokens, PADDING)
    for row, (window, _) in enumerate(batch):
        tokens[row, : len(window.tokens)] = torch.tensor(window.tokens)
        segments[row, : len(window.tokens)] = torch.tensor(window.segments)
    targets = [torch.from_numpy(targets) for _, targets in batch]
    return tokens, segments, torch.nn.utils.rnn.pad_sequence(targets, batch_first=True, padding_value=torch.nan)
