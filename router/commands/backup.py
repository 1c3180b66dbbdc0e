"""`bulkhead backup` and `bulkhead restore`."""

from dataclasses import asdict
from pathlib import Path

from ...scopes.errors import InputError
from ...scopes.files import make_folder
from ...scopes.keys import Keys, parse_masters
from ..admin import key_rotation
from ..admin.backup import archive, preparation, restoration
from ..admin.backup.archive import Archive
from .console import Commands, Run, command
from .selectors import SCOPE_HELP, is_label, scope_named

_KNOWING = "Nothing that was forgotten, erased or revoked since returns."
_UNKNOWING = (
    "This home is new or has lost its registry, so it cannot know all that was forgotten or erased after the backup: "
    "that may come back."
)


def register(commands: Commands) -> None:
    saving = command(commands, "backup", "Write all memory, or some stores, to one file.", backup, asks=True)
    loading = command(commands, "restore", "Bring back what a backup has and the home lacks.", restore, asks=True)
    loading.add_argument("--old-key", metavar="FILE", help="the master key that the backup was made with")
    for parser in (saving, loading):
        parser.add_argument("file", metavar="FILE")
        parser.add_argument("--scope", action="append", default=[], metavar="SELECTOR", help=SCOPE_HELP)


def backup(run: Run) -> int:
    runtime, target = run.runtime, Path(run.args.file).expanduser().resolve()
    source = runtime.catalog.source
    key_files = [path.resolve() for path in (source.key_file, key_rotation.retired_path(source)) if path]
    if target.is_relative_to(source.folder.resolve()) or target in key_files:
        raise InputError("bad_argument", "A backup cannot go into the data folder, or over the key.")
    if target.exists() and not target.is_file():
        raise InputError("bad_argument", f"{target} is not a plain file. Name the file to write.")
    only = [scope_named(runtime, text, existing=True) for text in run.args.scope]
    if target.exists():
        run.confirm(f"This replaces {target}.")
    saved = archive.write(runtime, target, only, incomplete=restoration.marker(runtime).exists())
    spared = saved.file != target
    run.report(
        asdict(saved),
        f"Wrote {saved.stores} store(s) to {saved.file}.",
        *([f"{target} is kept, as it may hold what this home lacks now. Run `bulkhead doctor`."] if spared else []),
        "It holds the master key: whoever has this file can read it, and every other store of this home."
        if saved.holds_key
        else "It does not hold the master key, and cannot be restored without it.",
        *(f"Left out {name[:12]}: {cause}" for name, cause in saved.left_out.items()),
    )
    return int(spared or bool(saved.left_out))


def restore(run: Run) -> int:
    path = Path(run.args.file).expanduser().absolute()
    if path.is_file():
        make_folder(run.home)
    given = parse_masters(Path(run.args.old_key).expanduser().read_bytes()) if run.args.old_key else ()
    with archive.read(path, restoration.keys_at_hand(run.runtime, given)) as found:
        only = [_name_in(run, found, text) for text in run.args.scope]
        stores, made = len(restoration.select(found, only)), run.when(found.manifest.made_at)
        run.confirm(
            f"This restores {stores} store(s) from the backup of {made}. All that was written or edited since stays.",
            _KNOWING if preparation.knows_erasures(run.runtime, found) else _UNKNOWING,
        )
        done = restoration.restore(run.runtime, found, only)
    run.report(
        asdict(done),
        f"{done.facts} fact(s) are back. Stores put back whole: {done.stores}; merged with a live one: {done.merged}.",
        f"Kept out, as erased since: {done.withheld} fact(s) and {done.destroyed} store(s).",
        *done.notes,
        *(f"Not restored in full: {name[:12]}: {cause}" for name, cause in done.failed.items()),
    )
    return int(bool(done.failed))


def _name_in(run: Run, found: Archive, text: str) -> str:
    return text if is_label(text) else Keys((), found.naming).name(scope_named(run.runtime, text))
