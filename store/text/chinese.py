"""Chinese word segmentation with jieba. Its dictionary takes about a second to load, so it is loaded on first use."""

import warnings
from functools import cache
from typing import Any

from ...scopes.forks import fork_safe_lock

_LOADING = fork_safe_lock()


def split_chinese(run: str) -> list[str]:
    """Split a run of simplified Chinese into words that add up to it."""
    with _LOADING:
        tokenizer = _tokenizer()
    # The hidden Markov model guesses unlisted words from their neighbours, so a question and a fact would disagree.
    return list(tokenizer.cut(run, HMM=False))


@cache
def _tokenizer() -> Any:
    """Build a private tokenizer, unaffected by words that other code adds to jieba's shared one."""
    # jieba has invalid escapes and imports pkg_resources. `catch_warnings` is not safe among threads.
    warnings.filterwarnings("ignore", module=r"(.*[/\\])?jieba([./\\]|$)")
    import jieba

    tokenizer = jieba.Tokenizer()
    # `initialize` would log to stderr, and trust a cache in the shared temporary folder that is no faster to read.
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
    tokenizer.initialized = True
    return tokenizer
