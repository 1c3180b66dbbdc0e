"""Use of cosine similarities and reranker scores in a ranking.

Models differ in how close unrelated texts come, so nothing here compares a cosine with a fixed number.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

# From this many vectors on, their spread tells what chance alone reaches.
_MIN_SAMPLE = 20
# The deviations beyond chance, and the share of the gap between the others and a perfect match, that a fact needs.
_UNASKED, _ASKED = (1.0, 0.3), (0.5, 0.2)
# Cosines about the candidates' centre seldom pass a half.
_STRETCH = 2.0
_ROUNDING = 0.002  # stored vectors have one byte for each dimension
_MIN_KEPT = 2


def contrast(query: Floats, candidates: Sequence[Floats]) -> list[float]:
    """Return how much closer each candidate is to the query than the candidates in general, from about -1 to 1.

    What they all share, mostly a name and a style, has been counted by the words already. So it is taken out.
    """
    if len(candidates) < 2:
        return [0.0] * len(candidates)
    centre = np.mean(candidates, axis=0)
    rows, asked = np.array(candidates) - centre, query - centre
    lengths = np.maximum(np.linalg.norm(rows, axis=1) * np.linalg.norm(asked), _ROUNDING)
    contrasts: list[float] = (_STRETCH * (rows @ asked) / lengths).tolist()
    return contrasts


def standing_out(cosines: Floats, floor: float | None, *, unasked: bool) -> NDArray[np.bool_]:
    """Return a mask of the cosines that are too high to be chance.

    The closest of N unrelated texts is about sqrt(2 ln N) standard deviations above the mean.
    """
    count, (margin, gap) = len(cosines), _UNASKED if unasked else _ASKED
    others = (cosines.sum() - cosines) / max(count - 1, 1)
    # A request that fits nothing has a narrow spread, in which a fact stands out without being close at all.
    close = (cosines - others > gap * (1 - others) + _ROUNDING) & (count > 1)
    passing: NDArray[np.bool_] = close if floor is None else cosines >= floor
    if count >= _MIN_SAMPLE:
        passing &= cosines > cosines.mean() + (math.sqrt(2 * math.log(count)) + margin) * cosines.std()
    return passing


def rerank(
    before: Sequence[float], judged: Sequence[float], *, logits: bool, weight: float, window: float
) -> list[tuple[int, float]]:
    """Return the indices of the candidates that are kept, best first, each with its new score.

    With no `weight` the reranker alone orders them, and those further than `window` from its best are dropped.
    """
    raw = np.array(judged)
    scores = 0.5 + 0.5 * np.tanh(raw / 2) if logits else np.clip(raw, 0, 1)
    if weight:
        spread = (scores - scores.min()) / max(np.ptp(scores), 1e-12)
        raw = scores = (1 - weight) * np.array(before) / max(*before, 1e-12) + weight * spread
    order = np.argsort(-raw, kind="stable").tolist()
    lowest = scores.max() - window if window and not weight else -np.inf
    return [(at, float(scores[at])) for place, at in enumerate(order) if place < _MIN_KEPT or scores[at] >= lowest]
