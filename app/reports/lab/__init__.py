"""The lab's experiments as saved experiments, and their tables, charts and files."""
