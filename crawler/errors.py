"""What can go wrong: with a whole crawl, or with one request."""

from crawler.outcomes import Outcome


class CrawlError(Exception):
    """The crawl cannot start or go on. Its message is one line that names the cause."""


class FetchError(Exception):
    def __init__(self, outcome: Outcome, detail: str) -> None:
        super().__init__(f"{outcome}: {detail}")
        self.outcome, self.detail = outcome, detail
