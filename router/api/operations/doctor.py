"""Running the checks, and their fixes, until nothing more can be fixed."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from ....scopes.errors import BulkheadError, SettingsError, StoreError
from ...admin.doctor import checks, setting_checks
from ...admin.doctor.findings import Finding
from ...config.settings import URL_VARIABLE
from ...core.runtime import Runtime

Check = Callable[[Runtime], Iterable[Finding]]

_MOST_ROUNDS = 5


@dataclass(frozen=True)
class Problem:
    """Something that a check found, and its remedy. `fixable` says that `doctor(fix=True)` attempts it."""

    code: str
    message: str
    remedy: str
    fixable: bool


@dataclass(frozen=True)
class Fixed:
    """Something that a check found and that is now gone. `outcome` may say more on what came of the fix."""

    code: str
    message: str
    outcome: str


@dataclass(frozen=True)
class Diagnosis:
    """The health of a home. A problem leaks, loses or blocks memory now. A warning is only worth knowing."""

    problems: tuple[Problem, ...]
    warnings: tuple[Problem, ...]
    fixed: tuple[Fixed, ...]

    @property
    def ok(self) -> bool:
        """Return whether there is no problem. There may be warnings."""
        return not self.problems


def diagnose(open_runtime: Callable[[], Runtime], home: Path, extra_check: Check | None, *, fix: bool) -> Diagnosis:
    """Run every check. With `fix`, try each fix once, and report what is left."""
    try:
        runtime = open_runtime()
    except SettingsError as error:
        remedy = setting_checks.how_to_edit(home)
        if "database URL" in str(error):
            remedy = f"correct {URL_VARIABLE} or database_url"
        return Diagnosis((Problem(error.code, str(error), remedy, fixable=False),), (), ())
    except StoreError as error:
        if error.code != "no_postgres_extra":
            raise
        return Diagnosis((Problem(error.code, str(error), "install the postgres extra", fixable=False),), (), ())

    def examine() -> list[Finding]:
        return [
            *checks.examine(runtime),
            *setting_checks.examine(runtime),
            *(extra_check(runtime) if extra_check else ()),
        ]

    found, tried = examine(), dict[tuple[str, str], str]()
    # One repair can uncover the next, as a rebuilt registry does.
    for _ in range(_MOST_ROUNDS if fix else 0):
        if not (due := [each for each in found if each.fix and (each.code, each.message) not in tried]):
            break
        tried |= {(each.code, each.message): _try_fix(each) for each in due}
        found = examine()
    left = {(each.code, each.message) for each in found}
    return Diagnosis(
        problems=tuple(_to_problem(each, tried) for each in found if each.level == "problem"),
        warnings=tuple(_to_problem(each, tried) for each in found if each.level == "warning"),
        fixed=tuple(Fixed(*key, outcome) for key, outcome in tried.items() if key not in left),
    )


def _to_problem(finding: Finding, tried: Mapping[tuple[str, str], str]) -> Problem:
    message = f"{finding.message} {tried.get((finding.code, finding.message), '')}".strip()
    return Problem(finding.code, message, finding.remedy, fixable=finding.fix is not None)


def _try_fix(finding: Finding) -> str:
    try:
        outcome = finding.fix() if finding.fix else None
    except BulkheadError as error:
        return f"Fixing it failed: {error}"
    except OSError as error:
        return f"Fixing it failed: {error.strerror}."
    return outcome if isinstance(outcome, str) else ""
