"""The HTTP API: its routes, guards and contract."""
