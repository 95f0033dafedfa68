"""Every page gets its turn, and none takes the turns of the news."""

from types import SimpleNamespace

import pytest

from crawler import schedule
from crawler.dates import DAY
from tests.crawler.sites import Answer, article, index, names


@pytest.mark.parametrize("status", [500, 403])
def test_old_pages_that_failed_are_tried_in_the_next_run(crawl, new_site, out, status):
    pages = {"/2007/08/20/": index("a"), "/2007/08/21/": index("b")}
    pages |= {"/2007/08/20/a": article("a"), "/2007/08/21/b": article("b")}
    site = new_site(pages | dict.fromkeys(["/2007/08/20/a", "/2007/08/21/"], Answer(status=status)))
    command = site.url + "/{date:%Y/%m/%d}/", "--dates", "2007-08-20..2007-08-21"
    assert crawl(*command).status == 1
    site.pages |= pages
    assert (crawl(*command).status, names(out)) == (0, ["a", "b"])


def test_a_page_that_keeps_failing_is_tried_ever_less_often():
    def days_after(runs):
        entry = SimpleNamespace(key=0, role=2, depth=3, dated=None, outcome="FAILED", changed=DAY)
        entry.failures = 3 * runs
        return schedule.next_check(entry, 5000 * DAY) / DAY - 5000

    assert [days_after(runs) for runs in (1, 2, 3, 4, 5000)] == [0, 1, 3, 7, 180]
