"""Hermes's state.db, read-only: its sessions, and what people and the bot said in them."""

import json
import re
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ...scopes.errors import StoreError

_SESSION = "id, source, user_id, session_key, chat_id, chat_type, thread_id, origin_json, title, started_at, cwd"
# Tool rows are left out, and so are rows that were taken back: those are neither active nor compacted.
_SAID = (
    "SELECT id, session_id, role, content, timestamp FROM messages"
    " WHERE role IN ('user', 'assistant') AND (active IS NOT 0 OR compacted = 1)"
)
# Every row that a turn's use of memory can be read from. Other tools' results may be large.
_TURNS = (
    "SELECT id, session_id, role, content, timestamp, api_content, tool_calls, tool_call_id FROM messages"
    " WHERE session_id = ? AND (role != 'tool' OR instr(content, '\"fact_') OR instr(content, '\"forgotten\"'))"
    " ORDER BY id"
)
_SUMMARIES = ("[PRIOR CONTEXT", "[CONTEXT COMPACTION", "[CONTEXT SUMMARY]")
_STRUCTURED = "\x00json:"
_RECALLED = r"(?is)<\s*memory-context\s*>.*?(?:</\s*memory-context\s*>|\Z)"
# Thai, kana and Han are written without spaces, so each character is a word and a term is a phrase.
_UNSPACED = r"[\u0e00-\u0e7f]|[\u3040-\u30ff]|[\u3400-\u9fff]"
_BREAK = "\x1f"
_OPERATORS = ("AND", "OR", "NOT")
_LARGEST_ID = 2**63 - 1


@dataclass(frozen=True)
class HostSession:
    """One row of the `sessions` table in Hermes's state.db."""

    id: str
    source: str
    user_id: str | None
    session_key: str | None
    chat_id: str | None
    chat_type: str | None
    thread_id: str | None
    origin: Mapping[str, Any]  # the gateway's record of the message that opened the session
    title: str | None
    started_at: float
    cwd: str | None


@dataclass(frozen=True)
class Message:
    """One user or assistant message of a Hermes session."""

    id: int
    session: str
    role: str
    text: str
    at: float


@dataclass(frozen=True)
class Turn:
    """A user message, with what Hermes added to it for the model, and what followed until the next one."""

    session: str
    at: float
    added: str = ""
    said: list[Message] = field(default_factory=list)
    tool_rows: list[dict[str, Any]] = field(default_factory=list)  # calls and results, as Chat Completions has them


class Transcripts:
    """Read-only queries on state.db. Without a connection, every result is empty."""

    def __init__(self, connection: sqlite3.Connection | None) -> None:
        self._connection = connection

    def session(self, session_id: str) -> HostSession | None:
        """Return the session with this id, or None."""
        return next(iter(self._sessions("id = ?", _sanitise(session_id))), None)

    def in_chat(self, source: str, chat_id: str) -> list[HostSession]:
        """Return the sessions of one chat, oldest first."""
        return self._sessions("source = ? AND chat_id = ?", source, chat_id)

    def sessions(self, mentioning: Sequence[str] = ()) -> list[HostSession]:
        """Return sessions, oldest first. `mentioning` only saves time: it skips chats whose ids hold none of these."""
        ids = "chat_id || ' ' || coalesce(user_id, '') || ' ' || coalesce(origin_json, '')"
        tests = [f"instr({ids}, ?)" for _ in mentioning] or ["1"]
        return self._sessions(" OR ".join(["chat_id IS NULL", *tests]), *mentioning)

    def message(self, session_id: str, message_id: int) -> Message | None:
        """Return one user or assistant message of a session, or None."""
        if not 0 <= message_id <= _LARGEST_ID:
            return None
        rows = self._rows(f"{_SAID} AND session_id = ? AND id = ?", _sanitise(session_id), message_id)
        return next(_parse_messages(rows), None)

    def messages(self, session_ids: Iterable[str], since: float = 0) -> Iterator[Message]:
        """Yield the messages of each session in turn, without the copies that compression makes."""
        seen = set()
        for session_id in session_ids:
            rows = self._rows(f"{_SAID} AND session_id = ? AND timestamp >= ? ORDER BY id", session_id, since)
            for message in _parse_messages(rows):
                if (key := (message.role, message.at, message.text)) not in seen:
                    seen.add(key)
                    yield message

    def turns(self, session_id: str) -> list[Turn]:
        """Return the turns of a session, with the rows that were compacted or taken back."""
        turns: list[Turn] = []
        for *row, sent, calls, call_id in self._rows(_TURNS, session_id):
            _, _, role, content, at = row
            if role == "user" or not turns:
                turns.append(Turn(session_id, at, _extract_text(sent).replace(_extract_text(content), "", 1)))
            if role in ("user", "assistant"):
                turns[-1].said.extend(_parse_messages([row]))
            if calls or call_id:
                message = {"content": content, "tool_calls": _parse_json(calls), "tool_call_id": call_id}
                turns[-1].tool_rows.append(message)
        return turns

    def last_active(self, session_id: str) -> float:
        """Return the time of the session's last message, or 0."""
        rows = self._rows("SELECT max(timestamp) FROM messages WHERE session_id = ?", session_id)
        return float(rows[0][0] or 0)

    def _sessions(self, where: str, *arguments: object) -> list[HostSession]:
        rows = self._rows(f"SELECT {_SESSION} FROM sessions WHERE {where} ORDER BY started_at", *arguments)
        return [replace(HostSession(*row), origin=_parse_mapping(row[7])) for row in rows]

    def _rows(self, sql: str, *arguments: object) -> list[Any]:
        return self._connection.execute(sql, arguments).fetchall() if self._connection else []


@contextmanager
def open_transcripts(home: Path) -> Iterator[Transcripts]:
    """Open the transcripts of a Hermes home. There are none until Hermes has made the file."""
    path = (home / "state.db").absolute()
    if not path.exists():
        yield Transcripts(None)
        return
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, timeout=2)) as connection:
            connection.text_factory = lambda raw: raw.decode(errors="replace")
            yield Transcripts(connection)
    except sqlite3.Error as error:
        cause = getattr(error, "sqlite_errorname", type(error).__name__)
        raise StoreError("transcripts", f"Cannot read Hermes's state.db ({cause}).") from None


def search(texts: Sequence[str], query: str) -> list[tuple[int, str]]:
    """Return positions and snippets of the texts that match, best first, with the host's query syntax.

    The host's own index is not used: it holds tool calls, and every chat's words would shape its ranking.
    """
    if not (expression := _build_fts_query(query)):
        return []
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute("PRAGMA temp_store = MEMORY")
        connection.execute("CREATE VIRTUAL TABLE said USING fts5(text)")
        connection.executemany("INSERT INTO said (rowid, text) VALUES (?, ?)", enumerate(map(_split_unspaced, texts)))
        rows = connection.execute(
            "SELECT rowid, snippet(said, 0, '>>>', '<<<', '...', 40) FROM said WHERE said MATCH ? ORDER BY rank",
            (expression,),
        )
        return [(position, snippet.replace(_BREAK, "")) for position, snippet in rows]


def _build_fts_query(query: str) -> str:
    """Build an FTS5 query with every term quoted and stray operators dropped, so that it is never a syntax error."""
    parts: list[str] = []
    operator = "AND"
    for term in re.findall(r'"[^"]*"\*?|[^\s"]+', _sanitise(query))[:50]:
        if term in _OPERATORS:
            operator = term
        elif re.search(r"[^\W_]", term):
            phrase = _split_unspaced(term.replace('"', "").rstrip("*"))
            parts += [operator, f'"{phrase}"' + "*" * term.endswith("*")]
            operator = "AND"
    return " ".join(parts[1:])


def _split_unspaced(text: str) -> str:
    return re.sub(_UNSPACED, rf"{_BREAK}\g<0>{_BREAK}", _sanitise(text))


def _sanitise(text: str) -> str:
    return text.replace("\x00", " ").encode(errors="replace").decode()


def _parse_messages(rows: Iterable[Any]) -> Iterator[Message]:
    for message_id, session_id, role, content, at in rows:
        text = re.sub(_RECALLED, "", _extract_text(content)).strip()
        # A summary can repeat tool results and recalled facts.
        if text and not text.startswith(_SUMMARIES):
            yield Message(message_id, session_id, role, text, at)


def _extract_text(content: object) -> str:
    if not isinstance(content, str):
        return ""
    if not content.startswith(_STRUCTURED):
        return content
    try:
        return "\n".join(part["text"] for part in json.loads(content[len(_STRUCTURED) :]) if "text" in part)
    except (ValueError, TypeError):
        return ""


def _parse_mapping(text: object) -> Mapping[str, Any]:
    return value if isinstance(value := _parse_json(text), dict) else {}


def _parse_json(text: object) -> Any:
    try:
        return json.loads(text) if isinstance(text, str) else None
    except ValueError:
        return None
