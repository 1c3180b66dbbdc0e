"""The built-in embedding model: finding it, downloading it, and loading it once for the whole process."""

import logging
import sys
import threading
import time
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from ...scopes.errors import InputError
from ...scopes.forks import delaying_forks
from .background import worker
from .encoder import FILES, Encoder

logger = logging.getLogger("hermes_bulkhead")

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MEGABYTES = 480
SETUP = "bulkhead setup --embeddings local"
_PACKAGES = {
    "huggingface_hub": "huggingface-hub>=1,<3",
    "sentencepiece": "sentencepiece>=0.2,<0.3",
    "threadpoolctl": "threadpoolctl>=3.5,<4",
}
_RETRY_SECONDS = 60
_SHARED = "_bulkhead_encoders_1"  # raise the number when an Encoder's methods or results change

# By folder; None is the hub's cache.
_loaded: dict[Path | None, Encoder] = {}
_failed: dict[Path | None, tuple[float, str]] = {}


class Unavailable(InputError):
    """The model cannot be used, for a reason that the operator can remedy."""

    def __init__(self, code: str, cause: str, remedy: str) -> None:
        super().__init__(code, f"{cause} To fix: {remedy}")
        self.cause, self.remedy = cause, remedy


def ensure_installed() -> None:
    """Raise Unavailable unless the `meaning` extra's packages are installed."""
    if missing := [f"'{wanted}'" for name, wanted in _PACKAGES.items() if find_spec(name) is None]:
        cause = "`embeddings: local` needs the `meaning` extra, which is not installed."
        raise Unavailable("no_meaning_extra", cause, f"pip install {' '.join(missing)} (in the bot's own Python)")


def find(folder: Path | None) -> Path:
    """Return the folder with the model's files: the given one, or else the hub's cache. It never uses the network."""
    ensure_installed()
    if folder is None:
        from huggingface_hub import try_to_load_from_cache

        found = [try_to_load_from_cache(MODEL, name) for name in FILES]
        if not all(isinstance(path, str) for path in found):
            raise Unavailable("no_local_model", "The model for `embeddings: local` is not downloaded.", SETUP)
        return Path(str(found[0])).parent
    if missing := [name for name in FILES if not (folder / name).is_file()]:
        cause = f"The embedding_folder {folder} lacks {', '.join(missing)}."
        raise Unavailable("no_local_model", cause, f"copy these files of {MODEL} there")
    return folder


def download(*, again: bool = False) -> None:
    """Download the model into the hub's cache, with a progress bar, and load it. `again` replaces what is there."""
    ensure_installed()
    from huggingface_hub import hf_hub_download

    try:
        for name in FILES:
            hf_hub_download(MODEL, name, force_download=again)
    except Exception as error:  # the client raises those of whichever HTTP library it uses
        cause = f"{MODEL} could not be downloaded ({type(error).__name__})."
        remedy = "check the network and the free disk space, or set embedding_folder to a copy of it"
        raise Unavailable("no_local_model", cause, remedy) from None
    load(None)


def load(folder: Path | None) -> Encoder:
    """Return the model, and wait for it to load. This is for commands and the nightly run, never for a turn."""
    if (encoder := _loaded.get(folder)) and encoder.is_current():
        return encoder
    with delaying_forks():
        return _load(folder)


def ready(folder: Path | None) -> Encoder | None:
    """Return the model if it is loaded. Otherwise have it loaded in the background, and return None at once."""
    if (encoder := _loaded.get(folder)) and encoder.is_current():
        return encoder
    if folder not in _failed or time.monotonic() - _failed[folder][0] > _RETRY_SECONDS:
        worker().submit(("load", folder), _load_or_warn(folder))
    return None


def has_failed(folder: Path | None) -> bool:
    """Return whether the last attempt to load the model in the background failed."""
    return folder in _failed


def _load_or_warn(folder: Path | None) -> Iterator[None]:
    try:
        _load(folder)
    except Unavailable as error:
        if _failed.get(folder, (0, ""))[1] != error.cause:
            logger.warning("Bulkhead: only words are searched. %s", error)
        _failed[folder] = (time.monotonic(), error.cause)
    yield from ()


def _load(folder: Path | None) -> Encoder:
    _loaded.pop(folder, None)
    found = find(folder).resolve()
    # Hermes imports a copy of this package for each profile, so the copies meet in `sys.modules`.
    shared = vars(sys.modules.setdefault(_SHARED, ModuleType(_SHARED)))
    with shared.setdefault("lock", threading.Lock()):
        encoders: dict[Path, Encoder] = shared.setdefault("encoders", {})
        if found not in encoders or not encoders[found].is_current():
            encoders.pop(found, None)
            encoders[found] = _read(found, from_hub=folder is None)
        encoder = _loaded[folder] = encoders[found]
    _failed.pop(folder, None)
    return encoder


def _read(found: Path, *, from_hub: bool) -> Encoder:
    try:
        return Encoder(found)
    except Exception as error:  # a damaged file can fail in any way
        cause = f"The model in {found} cannot be loaded ({type(error).__name__})."
        remedy = SETUP if from_hub else f"copy {', '.join(FILES)} of {MODEL} there again"
        raise Unavailable("bad_local_model", cause, remedy) from None
