"""The page that a first start opens: how to load the extension, and what is on its way."""
