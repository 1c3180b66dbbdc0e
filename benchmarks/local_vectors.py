"""Whether the built-in model's tokens and vectors are those of sentence-transformers, which defines them.

    python benchmarks/local_vectors.py PYTHON [DATA]

PYTHON belongs to an environment with sentence-transformers, which downloads the model. DATA, the folder that
recall_quality.py takes, adds ten facts and ten questions of each set. The exit status is 1 when a vector differs.
"""

import argparse
import json
import subprocess
from pathlib import Path

import numpy as np
from peers import Table, rows

from hermes_bulkhead.router.llm import local
from hermes_bulkhead.router.llm.encoder import Encoder

TEXTS = {
    "languages": [
        *("We train on Tuesdays at 7pm.", "¿A qué hora es el entrenamiento?", "Die Straße ist gesperrt."),
        *("Где ключи от клуба?", "我们周二训练。", "متى يبدأ التدريب؟", "क्लब की चाबी किसके पास है?", "練習は火曜日です"),
    ],
    "emoji and rare characters": [
        "🎉🎉",
        "Ann 👩\u200d👩\u200d👧 loves 🧗🏽\u200d♀️!",
        "ﬁne ＡＢＣ ① ½",
        "𓀀𓀁 ᚠᚢ runes",
        "e\u0301 zero\u200bwidth",
    ],
    "empty and spaces": ["", " ", "\n\t", "  two   spaces\n\nand lines ", "no\u00a0break"],
    "long": ["The club meets at the Depot on Tuesdays. " * 200, "训练" * 3000, "https://example.org/" + "a1/" * 400],
}
REFERENCE = """
import json, sys
from sentence_transformers import SentenceTransformer
model, texts = SentenceTransformer(sys.argv[1], device="cpu"), json.load(sys.stdin)
tokens = model.tokenizer(texts, truncation=True, max_length=model.max_seq_length)["input_ids"]
print(json.dumps([tokens, model.encode(texts, normalize_embeddings=True).tolist()]))
"""
LEAST = 0.9999


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("python")
    parser.add_argument("data", type=Path, nargs="?")
    given = parser.parse_args()
    groups = dict(TEXTS)
    if given.data:
        files = sorted([*given.data.glob("*/facts.jsonl"), *given.data.glob("*/questions.jsonl")])
        groups["the data's facts and questions"] = [row["text"] for file in files for row in rows(file)[:10]]
    texts = [text for group in groups.values() for text in group]
    printed = subprocess.check_output([given.python, "-c", REFERENCE, local.MODEL], input=json.dumps(texts), text=True)
    expected = dict(zip(texts, zip(*json.loads(printed), strict=True), strict=True))

    encoder, table = Encoder(local.find(None)), Table("texts", "same tokens", "least cosine")
    for name, group in groups.items():
        same = sum(encoder.tokens(text) == expected[text][0] for text in group)
        least = (encoder.embed(group) * np.array([expected[text][1] for text in group])).sum(1).min()
        table.row(name, f">= {LEAST}", len(group), same, f"{least:.6f}", met=least >= LEAST)
    return int(table.missed)


if __name__ == "__main__":
    raise SystemExit(main())
