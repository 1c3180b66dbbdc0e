"""`bulkhead doctor`: report every leak, fault and piece of unfinished work, each with its remedy."""

from dataclasses import asdict

from ..api.operations.doctor import Problem
from ..hermes.install import checks
from .console import Commands, Run, command


def register(commands: Commands) -> None:
    """Add `doctor`."""
    parser = command(commands, "doctor", "Check the settings, the host, the key and every file.", doctor, asks=True)
    parser.add_argument("--fix", action="store_true", help="fix what is safe to fix; no store is deleted")


def doctor(run: Run) -> int:
    """Check the data and Hermes, and print what was fixed and what is left."""
    found = run.admin.doctor(fix=run.args.fix, extra_check=checks.examine)
    problems, warnings = found.problems, found.warnings
    lines = [f"Fixed: {each.message} {each.outcome}" for each in found.fixed]
    for level, group in (("Problem", problems), ("Warning", warnings)):
        for each in group:
            lines += [f"{level}: {each.message}", f"  To fix: {each.remedy}"]
    data = {
        "ok": found.ok,
        "problems": list(map(_as_json, problems)),
        "warnings": list(map(_as_json, warnings)),
        "fixed": list(map(asdict, found.fixed)),
    }
    total = f"{len(problems)} problem(s), {len(warnings)} warning(s)." if problems or warnings else "All is well."
    run.report(data, *lines, total)
    return int(not found.ok)


def _as_json(problem: Problem) -> dict[str, str]:
    return {"code": problem.code, "message": problem.message, "remedy": problem.remedy}
