"""The settings under `memory.bulkhead`. Keys that holographic also has keep their names and meanings."""

import json
import os
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, TypeAdapter, model_validator

from ...promotion.settings import ChatStores
from ...scopes.routing import Off, Routing, Section
from ..llm.http import check_url

URL_VARIABLE = "BULKHEAD_DATABASE_URL"  # it wins over `database_url`

# What the machines of one database may set differently: where things are, and how much each can spend.
_LOCAL = {
    "cache_mb", "database_url", "embedding_catch_up_seconds", "embedding_folder", "embedding_key_env",
    "embedding_timeout", "embedding_url", "key_file", "rerank_key_env", "rerank_timeout", "rerank_url",
}  # fmt: skip


def _check_path(path: Path) -> Path:
    if not str(path).isprintable():
        raise ValueError("should be a path without control characters")
    return path


def _parse_zone(name: object) -> ZoneInfo:
    try:
        return ZoneInfo(str(name).strip())
    except (KeyError, ValueError, OSError):
        raise ValueError("should be the name of a time zone, such as Asia/Singapore or UTC") from None


def _as_embeddings(value: object) -> object:
    try:
        return "local" if str(value).strip().lower() == "local" else TypeAdapter(bool).validate_python(value)
    except ValueError:
        raise ValueError("should be true, false or local") from None


def _as_period(value: object) -> object:
    text = str(value).strip().lower()
    if value is None or text.replace(" ", "") == "forever":
        return value and "forever"
    # 0 is refused: elsewhere it means no limit, and here it would make every backup useless within a day.
    if not (text.isascii() and text.isdigit() and len(text) < 6 and 1 <= int(text) <= 36_500):
        raise ValueError("should be a number of days from 1 to 36500, or forever")
    return int(text)


Url = Annotated[str, AfterValidator(check_url)]
Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=0, lt=2**63)]
Positive = Annotated[int, Field(ge=1, lt=2**63)]


class Guards(Section):
    """The switches under `guards`, one for each guard."""

    memory: bool = True
    session_search: bool = True
    cron: bool = True
    skills: bool = True
    files: bool = True
    accounts: bool = True
    conversation: bool = True


class Limits(Section):
    """The settings under `limits`. 0 disables a limit."""

    facts_per_scope: Count = 250_000
    bytes_per_scope: Count = 1_000_000_000
    writes_per_hour: Count = 10_000
    forgets_per_hour: Count = 500
    fact_chars: Count = 1000
    argument_chars: Count = 4000
    message_chars: Count = 20_000


class Judge(Section):
    """The settings under `judge`: how a model reviews evidence for promotion, and its limit on calls."""

    mode: Annotated[Literal["off", "shadow", "veto", "confirm"], Off] = "off"
    max_calls: Count = 100


class Settings(Routing):
    """All settings under `memory.bulkhead`."""

    key_file: Annotated[Path, AfterValidator(_check_path)] | None = None
    keep_old_keys_days: Annotated[int | str | None, PlainValidator(_as_period)] = None  # days, or "forever"
    database_url: Annotated[str, Field(min_length=1)] | None = Field(None, repr=False)
    cache_mb: Annotated[float, Field(ge=0, le=1_000_000)] = 256
    memory_mode: Literal["hybrid", "context", "tools"] = "hybrid"
    guards: Guards = Field(default_factory=Guards)
    limits: Limits = Field(default_factory=Limits)
    chat_stores: ChatStores = Field(default_factory=ChatStores)
    judge: Judge = Field(default_factory=Judge)

    default_trust: Share = 0.5
    absolute_dates: bool = True
    timezone: Annotated[ZoneInfo, BeforeValidator(_parse_zone)] | None = None
    mirror_memory_writes: bool = False
    experience: bool = False
    experience_trace: bool = False

    min_trust_threshold: Share = 0.3
    prefetch_min_coverage: Share = 0.3
    prefetch_repeat_turns: Count = 6
    prefetch_max_tokens: Count = 0
    temporal_decay_half_life: Annotated[float, Field(ge=0, le=36_500)] = 0
    recall_source: Annotated[Literal["off", "short"], Off] = "off"
    recall_history: bool = True
    recall_indicator: bool = True

    auto_extract: bool = False
    capture_every: Positive = 4
    capture_max_per_batch: Positive = 8
    capture_max_per_day: Positive = 100

    embeddings: Annotated[bool | str, PlainValidator(_as_embeddings)] = False  # true for a server, or "local"
    embedding_folder: Annotated[Path, AfterValidator(_check_path)] | None = None
    embedding_url: Url = "https://api.openai.com/v1"
    embedding_model: str = "text-embedding-3-small"
    embedding_key_env: str = "OPENAI_API_KEY"
    embedding_space: str = ""
    embedding_dimensions: Annotated[int, Field(ge=1, le=65536)] | None = None
    embedding_timeout: Annotated[float, Field(ge=0.5, le=6)] = 3
    embedding_min_score: Annotated[float, Field(ge=-1, le=1)] | None = None
    embedding_prefetch_facts: Annotated[int, Field(ge=0, le=3)] = 1
    embedding_weight: Annotated[float, Field(ge=0, le=0.8)] = 0.3
    embedding_catch_up_seconds: Annotated[float, Field(ge=2, le=60)] = 8
    rerank: bool = False
    rerank_url: Url = "http://127.0.0.1:8080/v1/rerank"
    rerank_model: str = "local-reranker"
    rerank_key_env: str = ""
    rerank_scale: Literal["logit", "unit"] = "logit"
    rerank_top_k: Annotated[int, Field(ge=1, le=1000)] = 40
    rerank_weight: Share = 0
    rerank_window: Share = 0.05
    rerank_timeout: Annotated[float, Field(ge=0.5, le=10)] = 3

    # Accepted so that holographic's settings can be copied. Entity links answer what its HRR vectors did.
    hrr_dim: int = 1024
    hrr_weight: float = 0.3

    @property
    def embedding_key_name(self) -> str:
        """Return the name of the key's variable.

        OpenAI's default key goes to no other host unless the settings name it.
        """
        named = "embedding_key_env" in self.model_fields_set
        return self.embedding_key_env if named or urlsplit(self.embedding_url).hostname == "api.openai.com" else ""

    def shared(self) -> str:
        """Return the settings that all machines of one database must have in common, as a text to compare."""
        return json.dumps(
            self.model_dump(exclude=_LOCAL, exclude_defaults=True, warnings=False), default=repr, sort_keys=True
        )

    def model_folder(self, home: Path) -> Path | None:
        """Return the folder that stands in for the model hub, if one is named."""
        return self.embedding_folder and home / os.path.expandvars(os.path.expanduser(self.embedding_folder))  # noqa: PTH111

    @model_validator(mode="before")
    @classmethod
    def _auto_extract_means_rules(cls, values: Any) -> Any:
        on = isinstance(values, dict) and str(values.get("auto_extract")).lower() in {"true", "yes", "on", "1"}
        return {**values, "capture": "rules"} if on and values.get("capture") is None else values
