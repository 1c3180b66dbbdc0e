"""Near misses that the words alone pass over: messages that say a fact in mostly other words."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from ...store.fact import Fact
from ...store.journal import Message

Embed = Callable[[Sequence[str]], NDArray[np.float32]]  # a row of unit length for each text

CLOSE = 0.55  # the cosine of the built-in model; `benchmarks/near_misses.py` shows what others would give
MOST_FACTS = 5
_MOST_MESSAGES = 500  # the model takes some 20 ms for each, and a new fact is compared with the whole journal


class Paraphrases:
    """Collects the last messages that share a word with some facts, and tells which of those they are close to."""

    def __init__(self, embed: Embed) -> None:
        self._embed = embed
        self._waiting: deque[tuple[Message, Mapping[str, Fact]]] = deque(maxlen=_MOST_MESSAGES)

    def offer(self, message: Message, facts: Mapping[str, Fact]) -> None:
        """Note a message, and by ref the facts that it may be about."""
        if facts:
            self._waiting.append((message, facts))

    def close(self) -> Iterator[tuple[Message, dict[str, Fact]]]:
        """Yield each message with those of its facts that are close to it in meaning."""
        texts = list({text for said, facts in self._waiting for text in (said.text, *(f.text for f in facts.values()))})
        vectors = dict(zip(texts, self._embed(texts), strict=True)) if texts else {}
        for said, facts in self._waiting:
            yield said, {ref: fact for ref, fact in facts.items() if vectors[fact.text] @ vectors[said.text] >= CLOSE}
