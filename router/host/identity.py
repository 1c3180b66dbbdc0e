"""Building a Caller from what Hermes says about a turn. Nothing here comes from message text or a display name."""

import os
from collections.abc import Mapping
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, Self

from ...scopes.caller import LOCAL_PLATFORMS, Caller
from ...scopes.errors import StoreError
from .chat_names import channel_above
from .state_db import open_transcripts

UNKNOWN = Caller(platform="")
# Why a "dm" is not taken at its word: it holds two people, or the adapter only guessed the chat's type.
DmDoubt = Literal["two_people", "guessed"]

# The gateway's record of the message in hand. It follows the message into its turn and into /background.
_ARRIVING: ContextVar[Mapping[str, Any] | None] = ContextVar("bulkhead_arriving", default=None)


@dataclass(frozen=True)
class Source:
    """Where a turn comes from, under Hermes's names and with its raw ids."""

    platform: str = ""
    chat_id: str | None = None
    chat_type: str | None = None
    thread_id: str | None = None
    user_id: str | None = None
    user_id_alt: str | None = None
    user_name: str | None = None
    gateway_session_key: str | None = None
    scope_id: str | None = None
    parent_chat_id: str | None = None
    auto_thread_created: bool = False
    is_bot: bool = False
    doubt: DmDoubt | None = None
    chat_name: str | None = field(default=None, compare=False)

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """Build a source from the non-empty values of a mapping. Unknown keys are ignored."""
        return cls(**{name: values[name] for name in cls.__dataclass_fields__ if values.get(name)})

    def is_chat_of(self, origin: Mapping[str, Any]) -> bool:
        """Return whether a gateway's record is about this same chat."""
        return (origin.get("platform"), origin.get("chat_id")) == (self.platform, self.chat_id)

    def with_origin(self, origin: Mapping[str, Any]) -> Self:
        """Add what `initialize` is not told, from a gateway's record that is about this same chat."""
        if not self.is_chat_of(origin):
            return self
        return replace(
            self,
            scope_id=origin.get("scope_id") or self.scope_id,
            parent_chat_id=origin.get("parent_chat_id") or self.parent_chat_id,
            auto_thread_created=self.auto_thread_created or origin.get("auto_thread_created") is True,
            is_bot=self.is_bot or (origin.get("is_bot") is True and origin.get("user_id") == self.user_id),
            doubt=origin.get("bulkhead_doubt", self.doubt),
        )

    def with_author(self, turn: Mapping[str, Any]) -> Self:
        """Return the source with this turn's author.

        Hermes 0.22 names each turn's author. 0.19 names none, and builds a provider for each sender.
        """
        if "author_id" not in turn:
            return self
        author = str(turn["author_id"] or "") or None
        source = replace(self, is_bot=bool(turn.get("author_is_bot", self.is_bot)))
        if author is None and not self.is_shared:
            return source
        if author is None or author not in {self.user_id, self.user_id_alt}:
            source = replace(source, user_id=author, user_id_alt=None, user_name=None)
        return replace(source, user_name=turn.get("author_name") or source.user_name)

    @property
    def is_shared(self) -> bool:
        """Return whether several people share the session.

        Only the key of a member's own session ends with their id.
        """
        key, member = self.gateway_session_key, self.user_id_alt or self.user_id
        if not key or not self.chat_id or self._plain().is_one_to_one:
            return False
        return not (member and key.endswith(f":{self._canonical(member)}"))

    def caller(self, session_id: str | None) -> Caller:
        """Convert the source to a Caller, applying each platform's rules for ids and threads."""
        caller = replace(self._plain(), session_id=session_id, shared_transcript=self.is_shared)
        if self.doubt == "guessed":
            return replace(caller, chat_id=None, one_to_one=False)
        if self.platform == "api_server":
            return replace(caller, chat_id=self.gateway_session_key)
        if self.platform == "webhook":
            # Each delivery has a chat id of its own, and the host gives the route as the user.
            return replace(caller, chat_id=(self.user_id or "").removeprefix("webhook:"), author_id=None)
        if self.platform != "discord" or self.chat_type != "thread":
            return caller
        if not (self.auto_thread_created and self.parent_chat_id):
            return replace(caller, parent_chat_id=self.parent_chat_id)
        # The thread goes in parent_chat_id too, so that a `none` route on its own id still covers it.
        thread = self.chat_id
        caller = replace(caller, chat_name=channel_above(self.chat_name))
        return replace(caller, chat_id=self.parent_chat_id, chat_type="group", thread_id=thread, parent_chat_id=thread)

    def _plain(self) -> Caller:
        author = (self.user_id_alt if self.platform == "signal" else None) or self.user_id
        return Caller(
            platform=self.platform,
            workspace=self.scope_id if self.platform == "slack" else None,
            chat_id=self._canonical(self.chat_id) if self.chat_type == "dm" else self.chat_id,
            chat_type=self.chat_type,
            thread_id=self.thread_id,
            author_id=self._canonical(author),
            author_name=self.user_name,
            author_is_bot=self.is_bot,
            chat_name=None if self.chat_name == self.chat_id else self.chat_name,
            one_to_one=False if self.doubt else None,
        )

    def _canonical(self, account: str | None) -> str | None:
        if self.platform != "whatsapp" or not account:
            return account
        from gateway.whatsapp_identity import canonical_whatsapp_identifier

        return str(canonical_whatsapp_identifier(account))


def note_arrival(event: Any = None, **_: Any) -> None:
    """Record the origin of the incoming message. This is the `pre_gateway_dispatch` hook."""
    _ARRIVING.set(_origin_of(event))


def source_of(event: Any, config: Any) -> Source:
    """Return the source of a gateway's message that starts no turn, such as a command. `config` is the gateway's."""
    from gateway.session import build_session_key

    splits = {name: getattr(config, name) for name in ("group_sessions_per_user", "thread_sessions_per_user")}
    origin = _origin_of(event) | {"gateway_session_key": build_session_key(event.source, **splits)}
    return Source.of(origin).with_origin(origin)


def _origin_of(event: Any) -> dict[str, Any]:
    origin: dict[str, Any] = event.source.to_dict() | {"is_bot": event.source.is_bot}
    return origin | {"bulkhead_doubt": _find_dm_doubt(origin, getattr(event, "raw_message", None))}


def _find_dm_doubt(origin: Mapping[str, Any], raw: Any) -> DmDoubt | None:
    """Return why a "dm" may not be one-to-one, from details of the platform's event that its adapter drops."""
    if origin.get("chat_type") != "dm":
        return None
    if origin.get("platform") == "google_chat" and isinstance(raw, Mapping) and (space := raw.get("space")):
        # A DIRECT_MESSAGE can also be between two people, who have added the app.
        return None if space.get("singleUserBotDm") is True or space.get("type") == "DM" else "two_people"
    # The adapter calls a reaction's chat a DM unless its look-up says otherwise, and that can fail.
    reacts = origin.get("platform") == "feishu" and hasattr(getattr(raw, "event", None), "reaction_type")
    return "guessed" if reacts else None


def with_recorded_ids(source: Source, home: Path, session_id: str) -> Source:
    """Return the source, with the workspace or the thread's channel that state.db has for it."""
    if source.platform == "slack" or (source.platform, source.chat_type) == ("discord", "thread"):
        with suppress(StoreError), open_transcripts(home) as transcripts:
            sessions = [transcripts.session(session_id)]
            if source.platform == "discord":
                # Only a thread's first session says that Hermes opened it.
                sessions += transcripts.in_chat("discord", source.chat_id or "")
            for session in filter(None, sessions):
                source = source.with_origin(session.origin)
    return source


def with_message_details(source: Source) -> Source:
    """Return the source with what the gateway knows of the current message. Call it on the turn's own thread."""
    names = ("platform", "chat_id", "scope_id", "parent_chat_id", "chat_name")
    for origin in ({name: _session_variable(name) for name in names}, _ARRIVING.get() or {}):
        source = source.with_origin(origin)
        if source.is_chat_of(origin):  # the chat may have been renamed since the provider was built
            source = replace(source, chat_name=origin.get("chat_name") or source.chat_name)
    return source


def is_proven_local(source: Source) -> bool:
    """Return whether the turn really comes from a local surface.

    Kanban workers also say "cli", and so does a Hermes that a chat's turn started.
    """
    in_a_chat = _session_variable("chat_id") and _session_variable("platform") not in {"", *LOCAL_PLATFORMS}
    return source.platform in LOCAL_PLATFORMS and not in_a_chat and not os.environ.get("HERMES_KANBAN_TASK")


def project_of(folder: str | Path | None) -> str | None:
    """Return the git repository that holds a folder, under one name for all its worktrees."""
    with suppress(OSError, ValueError):
        start = Path(folder or "").resolve(strict=True)
        for top in (start, *start.parents) if folder else ():
            git = top / ".git"
            if git.is_file():
                git = top / git.read_text("utf-8").removeprefix("gitdir:").strip()
            if (git / "commondir").is_file():
                git = git / (git / "commondir").read_text("utf-8").strip()
            if (git / "HEAD").is_file():
                git = git.resolve()
                return str(git.parent if git.name == ".git" else git)
    return None


def _session_variable(name: str) -> str:
    from gateway.session_context import get_session_env

    return str(get_session_env(f"HERMES_SESSION_{name.upper()}"))
