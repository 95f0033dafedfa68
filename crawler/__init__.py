"""The side of Bulgu that writes TREC XML. It imports nothing from `app`."""
