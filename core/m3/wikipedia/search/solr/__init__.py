"""Search on Solr: a private one that M3 runs, or any that a URL names."""
