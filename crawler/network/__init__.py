"""Getting a page: safely, and no faster than its site likes."""
