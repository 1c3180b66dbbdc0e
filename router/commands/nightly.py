"""`bulkhead nightly`: count, promote, retract, and check the shared memory."""

from ...scopes.errors import StoreError
from .console import Commands, Run, command
from .models import add_model_options, open_with_judge


def register(commands: Commands) -> None:
    """Add `nightly`."""
    summary = "Count every store, promote confirmed facts, and check the shared memory."
    parser = command(commands, "nightly", summary, nightly)
    parser.add_argument("--dry-run", action="store_true", help="report what would be done, and change nothing")
    parser.add_argument("--cron", action="store_true", help="for Hermes's scheduler: print nothing if there is no news")
    add_model_options(parser)


def nightly(run: Run) -> int:
    """Do the nightly run, and print its report."""
    try:
        report = open_with_judge(run).nightly(dry_run=run.args.dry_run)
    except StoreError as error:
        # Each machine schedules the night for the same hour, and the one that runs it reports.
        if not (run.args.cron and error.code == "busy" and run.router.runtime().catalog.cluster):
            raise
        report = None
    if report is None or (run.args.cron and report.quiet):
        print('{"wakeAgent": false}')
        return 0
    title = f"Bulkhead, nightly run of {report.day}" + (" (dry run: nothing was changed)" if report.dry_run else "")
    data, verb = report.as_json(), "Would publish" if report.dry_run else "Published"
    published = [f"{verb} in {run.title(each.target)} ({each.id}): {each.text}" for each in report.promotions]
    if run.args.cron:  # the scheduler keeps this output and sends it on, where no forget reaches it
        data["promotions"], published = [each | {"text": ""} for each in data["promotions"]], []
    run.report(data, title, *report.lines(), *published)
    # The scheduler delivers the report only of a job that succeeded.
    return int(report.failed and not run.args.cron)
