"""Experiments on a study, saved with their runs, and the reports, tables, charts and files made of them."""
