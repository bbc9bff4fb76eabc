"""Turns MediaWiki dumps into an index, on every core and in bounded memory."""
