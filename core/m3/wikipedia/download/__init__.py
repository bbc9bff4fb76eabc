"""Fetches dumps from Wikimedia, or from a mirror."""
