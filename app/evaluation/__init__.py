"""Systems, their runs, measures, and tests of significance. Nothing here is stored."""
