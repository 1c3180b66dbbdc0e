"""`bulkhead doctor`: every leak, fault and piece of unfinished work, each with what mends it."""

from ...scopes.errors import BulkheadError, SettingsError
from ..admin.doctor import checks
from ..admin.doctor.findings import Finding
from ..hermes.install import checks as host_checks
from .console import Commands, Run, command

_MOST_ROUNDS = 5


def register(commands: Commands) -> None:
    parser = command(commands, "doctor", "Check the settings, the host, the key and every file.", doctor, asks=True)
    parser.add_argument("--fix", action="store_true", help="mend what is safe to mend; no store is deleted")


def doctor(run: Run) -> int:
    found, tried = _examine(run), dict[tuple[str, str], str]()
    # One repair can uncover the next, as a rebuilt registry does.
    for _ in range(_MOST_ROUNDS if run.args.fix else 0):
        if not (due := [each for each in found if each.fix and (each.code, each.message) not in tried]):
            break
        tried |= {(each.code, each.message): _attempt(each) for each in due}
        found = _examine(run)
    left = {(each.code, each.message) for each in found}
    fixed = [{"code": key[0], "message": key[1], "outcome": said} for key, said in tried.items() if key not in left]
    lines = [f"Mended: {each['message']} {each['outcome']}" for each in fixed]
    shown: dict[str, list[dict[str, str]]] = {"problem": [], "warning": []}
    for each in sorted(found, key=lambda each: each.level):
        message = f"{each.message} {tried.get((each.code, each.message), '')}".strip()
        shown[each.level].append({"code": each.code, "message": message, "remedy": each.remedy})
        lines += [f"{each.level.capitalize()}: {message}", f"  To mend: {each.remedy}"]
    problems, warnings = shown["problem"], shown["warning"]
    run.report(
        {"ok": not problems, "problems": problems, "warnings": warnings, "fixed": fixed},
        *lines,
        f"{len(problems)} problem(s), {len(warnings)} warning(s)." if found else "All is well.",
    )
    return int(bool(problems))


def _examine(run: Run) -> list[Finding]:
    try:
        runtime = run.runtime
    except SettingsError as error:
        return [Finding(error.code, str(error), "hermes config edit")]
    return [*checks.examine(runtime), *host_checks.examine(runtime)]


def _attempt(finding: Finding) -> str:
    try:
        outcome = finding.fix() if finding.fix else None
    except BulkheadError as error:
        return f"Mending it failed: {error}"
    except OSError as error:
        return f"Mending it failed: {error.strerror}."
    return outcome if isinstance(outcome, str) else ""
