"""Benchmarks. docs/performance.md and docs/evaluation.md hold their methods and current results."""
