"""The database: tables, connections, locks, and blobs kept as pages."""
