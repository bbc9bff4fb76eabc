"""Readers of users' files, and writers of results."""

from m3.formats.read.reading import read_posts
from m3.formats.record import Reading, Record
from m3.formats.write.writing import write_result

__all__ = ["Reading", "Record", "read_posts", "write_result"]
