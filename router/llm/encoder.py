"""A BERT sentence encoder in numpy: SentencePiece tokens, the transformer's layers, and the mean of their output.

Four fifths of a multilingual model is its table of word embeddings. That stays on disk, and only the rows that a text
needs are read. It is not mapped, since mapped pages count towards the process's size once they have been touched.
"""

import hashlib
import json
import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from .blas import OneThread

Floats = NDArray[np.float32]

CONFIG, PIECES, WEIGHTS = FILES = ("config.json", "sentencepiece.bpe.model", "model.safetensors")
_WORDS = "embeddings.word_embeddings.weight"
# XLM-R's numbering: these come first, and every other piece is one further on than in SentencePiece's own.
_START, _END, _UNKNOWN = 0, 2, 3
_MOST_TOKENS = 128  # what the model was trained on
_MOST_CHARACTERS = 4000
_TOKENS_IN_A_PASS = 256
_COLUMNS = 8  # BLAS is faster on a multiple of this than on fewer


class Encoder:
    """A model that was read from a folder. It holds no open file and never changes, so threads and forks share it."""

    def __init__(self, folder: Path) -> None:
        from sentencepiece import SentencePieceProcessor

        config = json.loads((folder / CONFIG).read_bytes())
        if (config["model_type"], config["hidden_act"]) != ("bert", "gelu"):
            raise ValueError("not a BERT model")
        self._size, self._heads = int(config["hidden_size"]), int(config["num_attention_heads"])
        self._layers, self._epsilon = int(config["num_hidden_layers"]), float(config["layer_norm_eps"])
        self._pieces = SentencePieceProcessor(model_proto=(folder / PIECES).read_bytes())
        self._path = folder / WEIGHTS
        self._stamp = self._stamp_now()
        with self._path.open("rb") as file:
            self._weights, self._words_at = _read_weights(file)
        self.fingerprint, self._blas = _fingerprint(folder), OneThread()
        self.embed(["test"])  # so that weights which do not fit the configuration fail here

    def is_current(self) -> bool:
        """Return whether the file of weights is still the one that was read."""
        try:
            return self._stamp_now() == self._stamp
        except OSError:
            return False

    def tokens(self, text: str) -> list[int]:
        """Return the ids of a text's first tokens, between the marks of its start and end."""
        pieces = self._pieces.encode(text[:_MOST_CHARACTERS].encode(errors="replace").decode())
        return [_START, *(piece + 1 if piece else _UNKNOWN for piece in pieces[: _MOST_TOKENS - 2]), _END]

    def embed(self, texts: Sequence[str]) -> Floats:
        """Return a row of unit length for each text."""
        with self._blas.limit():
            rows = [row for group in _groups([self.tokens(text) for text in texts]) for row in self._forward(group)]
        vectors = np.array(rows, np.float32).reshape(len(texts), self._size)
        if not (self.is_current() and np.isfinite(vectors).all()):
            raise ValueError("the model's weights have changed, or are damaged")
        unit: Floats = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        return unit

    def _stamp_now(self) -> tuple[int, int]:
        status = self._path.stat()
        return status.st_size, status.st_mtime_ns

    def _forward(self, texts: list[list[int]]) -> list[Floats]:
        """Run the layers. Each token is a column, and the texts lie side by side, so that none needs padding."""
        spans = [slice(*span) for span in pairwise(accumulate(map(len, texts), initial=0))]
        state = self._normalise("embeddings", self._look_up(texts))
        for layer in (f"encoder.layer.{number}" for number in range(self._layers)):
            attended = self._attend(f"{layer}.attention.self", state, spans)
            state += self._dense(f"{layer}.attention.output.dense", attended)
            state = self._normalise(f"{layer}.attention.output", state)
            state += self._dense(f"{layer}.output.dense", _gelu(self._dense(f"{layer}.intermediate.dense", state)))
            state = self._normalise(f"{layer}.output", state)
        return [state[:, span].mean(1) for span in spans]

    def _look_up(self, texts: list[list[int]]) -> Floats:
        tokens = [token for text in texts for token in text]
        rows = np.zeros((math.ceil(len(tokens) / _COLUMNS) * _COLUMNS, self._size), np.float32)
        with self._path.open("rb", buffering=0) as file:
            for row, token in zip(rows, tokens, strict=False):
                file.seek(self._words_at + token * row.nbytes)
                file.readinto(row.data)
        places = [place for text in texts for place in range(len(text))]
        rows[: len(tokens)] += self._weights["embeddings.position_embeddings.weight"][places]
        return np.ascontiguousarray((rows + self._weights["embeddings.token_type_embeddings.weight"][0]).T)

    def _attend(self, name: str, state: Floats, spans: list[slice]) -> Floats:
        query, key, value = (
            self._dense(f"{name}.{part}", state).reshape(self._heads, -1, state.shape[1])
            for part in ("query", "key", "value")
        )
        query /= math.sqrt(query.shape[1])
        attended = np.zeros_like(value)
        for span in spans:
            scores = key[..., span].transpose(0, 2, 1) @ query[..., span]
            shares = np.exp(scores - scores.max(1, keepdims=True))
            attended[..., span] = value[..., span] @ (shares / shares.sum(1, keepdims=True))
        return attended.reshape(state.shape)

    def _dense(self, name: str, state: Floats) -> Floats:
        result: Floats = self._weights[f"{name}.weight"] @ state
        result += self._weights[f"{name}.bias"][:, None]
        return result

    def _normalise(self, name: str, state: Floats) -> Floats:
        mean = np.full(self._size, 1 / self._size, np.float32)  # a product is several times as fast as `mean(0)`
        state -= mean @ state
        state /= np.sqrt(mean @ (state * state) + self._epsilon)
        state *= self._weights[f"{name}.LayerNorm.weight"][:, None]
        state += self._weights[f"{name}.LayerNorm.bias"][:, None]
        return state


def _gelu(values: Floats) -> Floats:
    """Apply GELU in place, in its usual form with tanh, as numpy has no erf."""
    factor = values * values
    factor *= 0.044715 * math.sqrt(2 / math.pi)
    factor += math.sqrt(2 / math.pi)
    factor *= values
    np.tanh(factor, out=factor)
    factor += 1
    values *= factor
    values *= 0.5
    return values


def _groups(texts: list[list[int]]) -> Iterator[list[list[int]]]:
    group: list[list[int]] = []
    for text in texts:
        if sum(map(len, group)) + len(text) > _TOKENS_IN_A_PASS:
            yield group
            group = []
        group.append(text)
    if group:
        yield group


def _read_weights(file: BinaryIO) -> tuple[dict[str, Floats], int]:
    """Return a safetensors file's weights without the word embeddings, and where those start.

    The safetensors package would map the whole file, and does not tell where a tensor is.
    """
    length = int.from_bytes(file.read(8), "little")
    header = json.loads(file.read(min(length, 1 << 20)))
    tensors = {name: tensor for name, tensor in header.items() if tensor.get("dtype") == "F32"}
    if file.seek(0, 2) < 8 + length + max(tensor["data_offsets"][1] for tensor in tensors.values()):
        raise ValueError("the file is cut short")
    words_at = 8 + length + tensors.pop(_WORDS)["data_offsets"][0]
    sizes = [math.prod(tensor["shape"]) for tensor in tensors.values()]
    # One block gets huge pages, and every text reads all of it.
    parts, weights = np.split(np.empty(sum(sizes), np.float32), np.cumsum(sizes)[:-1]), {}
    for part, (name, tensor) in zip(parts, tensors.items(), strict=True):
        file.seek(8 + length + tensor["data_offsets"][0])
        part[:] = np.frombuffer(file.read(part.nbytes), "<f4")
        weights[name] = part.reshape(tensor["shape"])
    return weights, words_at


def _fingerprint(folder: Path) -> str:
    """Return a hash of the model's files, which is the same wherever they are kept."""
    whole = hashlib.sha256()
    for name in FILES:
        with (folder / name).open("rb") as file:
            whole.update(hashlib.file_digest(file, "sha256").digest())
    return whole.hexdigest()
