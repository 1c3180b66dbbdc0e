"""DREAMS.md: a section of counts for each night. What other programs wrote there stays."""

import re

from .. import memory_file
from ..context import PromotionContext
from ..memory_file import MemoryFile
from ..report import Report

_KEPT = 90
_SECTION = re.compile(r"^## Bulkhead, \d{4}-\d\d-\d\d\r?\n\r?\n(?:- .*\n)*(?:\r?\n)?", re.MULTILINE)


def write_diary(context: PromotionContext, report: Report) -> None:
    path, heading = context.path("DREAMS.md"), f"## Bulkhead, {report.day}\n"
    with memory_file.editing(path) as file:
        content = file.content
        if report.quiet and heading in content:
            return
        if surplus := len(_SECTION.findall(content)[: 1 - _KEPT]):
            content = _SECTION.sub("", content, count=surplus)
        gap = "" if not content or content.endswith("\n\n") else "\n\n"
        section = "".join(f"- {line}\n" for line in report.lines())
        memory_file.write(path, MemoryFile(f"{content}{gap}{heading}\n{section}\n"))
