# pyright: reportMissingImports=false
"""Writes a fine-tuned encoder as a small int8 ONNX graph and its tokenizer. Needs the `train` extra.

The graph is spelled out because tracing does not find ONNX Runtime's fused operators under a custom attention bias.
"""

import json
from pathlib import Path

import numpy as np
import onnx
from tokenizers import Tokenizer

from .encoder import NETWORK_FILE, TOKENIZER_FILE
from .finetuning import OTHER_SENTENCE_BIAS, SentenceScorer
from .windows import WINDOW_TOKENS

VOCABULARY_SIZE = 22_000

_GRAPH = """
<ir_version: 9, opset_import: ["": 17, "com.microsoft": 1]>
acts (int64[1, length] tokens, int64[length] segments) => (float[count, outputs] logits)
<int64 zero = {{0}}, int64 one = {{1}}, int64[1] first_axis = {{0}}, int64[1] second_axis = {{1}},
 int64[2] batch_and_head = {{0, 1}}, float same_bias = {{0.0}}, float other_bias = {{{other_bias}}}>
{{
    word_levels = Gather(words, tokens)
    word_floats = Cast<to = 1>(word_levels)
    word_step = Gather(word_steps, tokens)
    word = Mul(word_floats, word_step)
    shape = Shape(segments)
    position = Slice(positions, first_axis, shape)
    x0_sum = Add(word, position)
    x0 = LayerNormalization<epsilon = 1e-12>(x0_sum, input_gain, input_shift)
    column = Unsqueeze(segments, second_axis)
    same = Equal(column, segments)
    square_bias = Where(same, same_bias, other_bias)
    bias = Unsqueeze(square_bias, batch_and_head)
    {layers}
    last = ReduceMax<keepdims = 0>(segments)
    segment_count = Add(last, one)
    numbers = Range(zero, segment_count, one)
    number_column = Unsqueeze(numbers, second_axis)
    is_member = Equal(number_column, segments)
    members = Cast<to = 1>(is_member)
    shares = LpNormalization<p = 1>(members)
    states = Squeeze(x{depth}, first_axis)
    pooled = MatMul(shares, states)
    logits = Gemm<transB = 1>(pooled, head, head_shift)
}}
"""
_LAYER = """
    {query} {key} {value}
    context{n} = com.microsoft.MultiHeadAttention<num_heads = {heads}>(query{n}, key{n}, value{n}, "", "", bias)
    {mixed}
    y{n}_sum = Add(mixed{n}, x{n})
    y{n} = LayerNormalization<epsilon = 1e-12>(y{n}_sum, y{n}_gain, y{n}_shift)
    {wide}
    active{n} = com.microsoft.Gelu(wide{n})
    {narrow}
    x{next}_sum = Add(narrow{n}, y{n})
    x{next} = LayerNormalization<epsilon = 1e-12>(x{next}_sum, x{next}_gain, x{next}_shift)
"""
_DENSE = '{name} = com.microsoft.DynamicQuantizeMatMul({source}, {name}_levels, {name}_steps, "", {name}_shift)'
# Each dense layer's input in the graph, and its name in the checkpoint.
_DENSE_LAYERS = {
    "query": ("x", "attention.self.query"),
    "key": ("x", "attention.self.key"),
    "value": ("x", "attention.self.value"),
    "mixed": ("context", "attention.output.dense"),
    "wide": ("y", "intermediate.dense"),
    "narrow": ("active", "output.dense"),
}


def export(scorer: SentenceScorer, tokenizer: Tokenizer, texts: list[str], folder: Path) -> None:
    """`texts` are the training texts, whose tokens stay in the vocabulary."""
    kept = _kept_tokens(tokenizer, texts)
    (folder / TOKENIZER_FILE).write_text(_pruned_tokenizer(tokenizer, kept), encoding="utf-8")
    config = scorer.bert.config
    layers = "".join(_layer(n, config.num_attention_heads) for n in range(config.num_hidden_layers))
    network = onnx.parser.parse_model(
        _GRAPH.format(layers=layers, depth=config.num_hidden_layers, other_bias=OTHER_SENTENCE_BIAS)
    )
    network.graph.initializer.extend(
        onnx.numpy_helper.from_array(array, name) for name, array in _arrays(scorer, kept).items()
    )
    onnx.save(network, folder / NETWORK_FILE)


def _layer(n: int, heads: int) -> str:
    dense = {
        name: _DENSE.format(name=f"{name}{n}", source=f"{source}{n}") for name, (source, _) in _DENSE_LAYERS.items()
    }
    return _LAYER.format(n=n, next=n + 1, heads=heads, **dense)


def _arrays(scorer: SentenceScorer, kept: list[int]) -> dict[str, np.ndarray]:
    state = {name.removeprefix("bert."): tensor.numpy() for name, tensor in scorer.state_dict().items()}
    words, word_steps = _quantised(state["embeddings.word_embeddings.weight"][kept], 127)
    positions = state["embeddings.position_embeddings.weight"] + state["embeddings.token_type_embeddings.weight"][0]
    arrays = {"words": words, "word_steps": word_steps, "positions": positions[:WINDOW_TOKENS]}
    arrays |= {"head": state["head.weight"], "head_shift": state["head.bias"]}
    norms = {"input": "embeddings"}
    for n in range(scorer.bert.config.num_hidden_layers):
        norms |= {f"y{n}": f"encoder.layer.{n}.attention.output", f"x{n + 1}": f"encoder.layer.{n}.output"}
        for name, (_, source) in _DENSE_LAYERS.items():
            # Seven bits, since eight overflow on x86 processors without VNNI.
            levels, steps = _quantised(state[f"encoder.layer.{n}.{source}.weight"], 63)
            arrays[f"{name}{n}_levels"], arrays[f"{name}{n}_steps"] = levels.T, steps.ravel()
            arrays[f"{name}{n}_shift"] = state[f"encoder.layer.{n}.{source}.bias"]
    for name, source in norms.items():
        arrays[f"{name}_gain"] = state[f"{source}.LayerNorm.weight"]
        arrays[f"{name}_shift"] = state[f"{source}.LayerNorm.bias"]
    return arrays


def _quantised(matrix: np.ndarray, highest_level: int) -> tuple[np.ndarray, np.ndarray]:
    steps = np.abs(matrix).max(axis=1, keepdims=True).clip(min=1e-9) / highest_level
    return np.round(matrix / steps).astype(np.int8), steps


def _kept_tokens(tokenizer: Tokenizer, texts: list[str]) -> list[int]:
    """The tokens that training saw, and then the commonest others: WordPiece lists them in order of frequency."""
    seen = {token for text in texts for token in tokenizer.encode(text).ids}
    vocabulary = tokenizer.get_vocab()
    special = set(tokenizer.get_added_tokens_decoder())
    # Letters spell out any word that loses its token. Keeping all ids up to the special ones leaves those unchanged.
    needed = {n for token, n in vocabulary.items() if token.isascii() and len(token.removeprefix("##")) == 1}
    needed |= set(range(max(special) + 1))
    useful = {n for token, n in vocabulary.items() if token.isascii() and not token.startswith("[")}
    ranked = sorted(needed | seen | useful, key=lambda n: (n not in needed, n not in seen, n))
    return sorted(ranked[:VOCABULARY_SIZE])


def _pruned_tokenizer(tokenizer: Tokenizer, kept: list[int]) -> str:
    description = json.loads(tokenizer.to_str())
    description["model"]["vocab"] = {tokenizer.id_to_token(old): new for new, old in enumerate(kept)}
    return json.dumps(description, separators=(",", ":"))
