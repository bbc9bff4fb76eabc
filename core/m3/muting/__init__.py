"""Finds the posts on a named subject, by their words and by their meaning. Muting uses it."""
