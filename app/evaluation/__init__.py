"""Topics, judgments, measures, and the experiment that compares normalizers and rankers."""
