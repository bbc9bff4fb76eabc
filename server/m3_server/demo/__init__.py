"""A sample feed, and a browser to show it in."""
