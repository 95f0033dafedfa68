"""Bulgu beside Tantivy, PISA, bm25s and FTS5, through each interface. `__main__` says how to run it."""
