"""Bulgu: a search engine for Turkish that can show how good it is."""
