"""Judging normalizers without a ranked list: by clustering, classification and expected density.

It stores nothing. SciPy and scikit-learn are imported where they are used, since they are slow to load.
"""
