"""A model of the built-in one's architecture that is small enough to build in a test."""

import io
import json

import numpy as np
import pytest

from hermes_bulkhead.router.llm import local

SIZE, INNER, HEADS, LAYERS = 96, 32, 4, 2
EPSILON = 0.5  # a real one would scale the fillers up to the size of other words
TOPICS = ["beagle dog puppy perro", "kayak boat", "birthday born", "standup meeting", "Wednesdays midweek"]
OTHERS = "Locker blue twelve miles kilometres adopted lives convert weather red old June Lena Peter lunch"
FILLERS = "We a Which here is The the in was When s on our into"


def tensors_for(pieces, seed, scale):
    """Words of one topic have one embedding, and fillers have next to none. `scale` is how much the layers do."""
    random = np.random.default_rng(seed)

    def normal(*shape, deviation=scale):
        return random.normal(0, deviation, shape)

    words = np.zeros((pieces.get_piece_size() + 2, SIZE))
    for group in (*TOPICS, *OTHERS.split()):
        words[[pieces.piece_to_id(f"▁{word}") + 1 for word in group.split()]] = normal(SIZE, deviation=1)
    tensors = {
        "embeddings.word_embeddings.weight": words + normal(*words.shape),
        "embeddings.position_embeddings.weight": normal(128, SIZE),
        "embeddings.token_type_embeddings.weight": normal(2, SIZE),
    }
    norms = ["embeddings"]
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        norms += [f"{layer}.attention.output", f"{layer}.output"]
        shapes = {
            f"attention.{name}": (SIZE, SIZE) for name in ("self.query", "self.key", "self.value", "output.dense")
        }
        for name, shape in (shapes | {"intermediate.dense": (INNER, SIZE), "output.dense": (SIZE, INNER)}).items():
            tensors |= {f"{layer}.{name}.weight": normal(*shape), f"{layer}.{name}.bias": normal(shape[0])}
    for name in norms:
        tensors |= {f"{name}.LayerNorm.weight": 1 + normal(SIZE), f"{name}.LayerNorm.bias": normal(SIZE)}
    return tensors


def build(folder, seed=0, scale=1e-6):
    """Write the model's three files, and return its tensors."""
    try:
        local.ensure_installed()
    except local.Unavailable as error:
        pytest.skip(error.cause)
    import sentencepiece

    folder.mkdir(parents=True, exist_ok=True)
    options = {"model_type": "word", "vocab_size": 100, "hard_vocab_limit": False, "minloglevel": 2, "num_threads": 1}
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([*TOPICS, OTHERS, FILLERS]), model_writer=(proto := io.BytesIO()), **options
    )
    (folder / "sentencepiece.bpe.model").write_bytes(proto.getvalue())
    config = {"model_type": "bert", "hidden_act": "gelu", "hidden_size": SIZE, "layer_norm_eps": EPSILON}
    (folder / "config.json").write_text(
        json.dumps(config | {"num_attention_heads": HEADS, "num_hidden_layers": LAYERS})
    )
    tensors = tensors_for(sentencepiece.SentencePieceProcessor(model_proto=proto.getvalue()), seed, scale)
    header, body = {"__metadata__": {"format": "pt"}}, b""
    for name, tensor in sorted(tensors.items()):
        start, body = len(body), body + tensor.astype("<f4").tobytes()
        header[name] = {"dtype": "F32", "shape": tensor.shape, "data_offsets": [start, len(body)]}
    head = json.dumps(header).encode()
    (folder / "model.safetensors").write_bytes(len(head).to_bytes(8, "little") + head + body)
    return tensors
