"""A collection's study: its topics, its pool, its assessors and their judgments."""
