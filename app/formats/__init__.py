"""The files that Bulgu reads and writes: documents, topics, qrels and runs."""
