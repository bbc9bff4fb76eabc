"""The steps of an import, as its progress names them."""

READING, LINKING, INDEXING = "Reading pages", "Following links", "Indexing"
