"""Noticing that a site has changed so that its articles can no longer be read."""

from crawler.reading.similarity import Sketch
from crawler.state.frontier import Entry, Frontier

_ARTICLE_SHARE_OF_A_SHAPE = 0.8
_ENOUGH_PAGES = 5


class Collapse:
    def __init__(self, frontier: Frontier) -> None:
        self.article_shapes = frontier.article_shapes(_ARTICLE_SHARE_OF_A_SHAPE, _ENOUGH_PAGES)
        self._expected, self._missed, self._example = 0, 0, ""
        self._banners: list[Sketch] = []

    def note(self, entry: Entry, had_article: bool, has_article: bool) -> None:
        """Only a page that had an article counts, or a new one of a shape that nearly always has."""
        if had_article or (entry.checked is None and entry.shape in self.article_shapes):
            self._expected += 1
            self._missed += not has_article
            self._example = self._example if has_article else entry.url

    def is_banner(self, sketch: Sketch, rewritten: list[Sketch]) -> bool:
        """Articles that all turn into one text have met a paywall, or a notice about cookies."""
        if any(map(sketch.is_like, self._banners)):
            return True
        if is_shared := sum(map(sketch.is_like, rewritten)) > 1:
            self._banners.append(sketch)
        return is_shared

    def error(self) -> str | None:
        if self._missed < _ENOUGH_PAGES or 2 * self._missed <= self._expected:
            return None
        return (
            f"extraction has collapsed: {self._missed:,} of {self._expected:,} pages that should have "
            f"an article gave none; try `bulgu extract {self._example}`"
        )
