"""The local backend and the `m3` command."""

VERSION = "0.1.0"
API_VERSION = 1
"""Raised when an extension built for the last one would no longer work."""
DEFAULT_PORT = 8733
DEFAULT_WIKI = "simplewiki"
