"""Readers of users' files, and writers of results."""

from m3.formats.reading import read_posts
from m3.formats.record import Reading, Record

__all__ = ["Reading", "Record", "read_posts"]
