"""The DREAMS.md diary, with a section of counts for each nightly run. Text from other programs is preserved."""

import re

from .. import memory_file
from ..context import PromotionContext
from ..memory_file import MemoryFile
from ..report import Report

_MAX_SECTIONS = 90
_SECTION = re.compile(r"^## Bulkhead, \d{4}-\d\d-\d\d\r?\n\r?\n(?:- .*\n)*(?:\r?\n)?", re.MULTILINE)


def write_diary(context: PromotionContext, report: Report) -> None:
    """Append the report to DREAMS.md and drop the oldest sections. A quiet run adds no second section for a day."""
    path, heading = context.path("DREAMS.md"), f"## Bulkhead, {report.day}\n"
    with memory_file.editing(path) as file:
        content = file.content
        if report.quiet and heading in content:
            return
        if surplus := len(_SECTION.findall(content)[: 1 - _MAX_SECTIONS]):
            content = _SECTION.sub("", content, count=surplus)
        gap = "" if not content or content.endswith("\n\n") else "\n\n"
        section = "".join(f"- {line}\n" for line in report.lines())
        memory_file.write(path, MemoryFile(f"{content}{gap}{heading}\n{section}\n"))
