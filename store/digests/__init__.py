"""The frozen algorithms behind tombstones and rejections."""
