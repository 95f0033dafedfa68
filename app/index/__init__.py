"""The index: immutable segments in blobs, named by a manifest. ARCHITECTURE.md teaches the model.

`Catalog` opens collections, a `Snapshot` reads one commit, and a `Writer` makes the next.
"""
