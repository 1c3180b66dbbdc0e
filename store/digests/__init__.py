"""The frozen algorithms behind tombstones and rejections.

A stored digest cannot be made again, since its text is gone. So everything here is part of the file format: never
change a result, not even to fix it. Add an algorithm instead. That is also why this package keeps its own lists and
its own copy of the analysis, and imports nothing else of the project.
"""
