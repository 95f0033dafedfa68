"""The whole database in one file."""
