"""Pages without JSON-LD or meta tags, laid out as the themes of blog engines lay them out."""

import datetime

import pytest

from tests.crawler.sites import page, paragraphs
from tests.crawler.test_extraction import read

TEXT = "".join(f"<p>{one}</p>" for one in paragraphs(1, 10))
TITLE = "<h1>Kar geliyor</h1>"
TIME = '<time datetime="2007-08-20T10:00:00+03:00">dün</time>'
OTHER = '<time datetime="2011-01-05">bugün</time>'
TEASER = f'<article><a href="/b">Başka bir haber</a>{OTHER}</article>'
COMMENT = f'<ol><li class="comment"><article><footer>{OTHER}</footer><p>Katılmıyorum.</p></article></li></ol>'


@pytest.mark.parametrize(
    ("body", "is_dated"),
    [
        (f"<article>{TITLE}{TEXT}<footer>{TIME}</footer></article><div>{TEASER * 5}</div>", True),
        (f"<article>{TITLE}{TEXT}<footer>{TIME}</footer>{TEASER * 2}</article>", True),
        (
            f'<article>{TITLE}<footer><abbr class="published" title="2007-08-20">dün</abbr></footer>{TEXT}',
            True,
        ),
        (f"<main>{TITLE}<div>{TEXT}</div><div>{TIME}</div>{COMMENT}</main>", True),
        (f'<main>{TITLE}<div>{TEXT}</div>{TIME}<ol><li class="comment">{OTHER}</li></ol></main>', True),
        (f"<main>{TITLE}<div>20.08.2007</div><div>{TEXT}</div><div>{OTHER}</div></main>", True),
        (f"{TITLE}<article>{TEXT}{TIME}</article>", True),
        (f"<main>{TITLE}<div>{TEXT}</div>{COMMENT}</main>", False),
        (f"<main>{TITLE}<div>{TEXT}</div><aside>{TEASER}</aside></main>", False),
    ],
    ids=range(9),
)
def test_the_date_is_the_articles_and_not_a_teasers_or_a_comments(body, is_dated):
    found = read(page(body, title="Kar geliyor")).article
    assert found.date == (datetime.date(2007, 8, 20) if is_dated else None)


@pytest.mark.parametrize(
    "link",
    [
        '<a rel="category tag" href="/c/1">Dünya</a>',
        '<div class="taxonomy-category"><a rel="tag" href="/?cat=1">Dünya</a></div>',
    ],
)
def test_the_category_is_the_one_that_the_article_links_to(link):
    teaser = '<article><a rel="category tag" href="/c/2">Ekonomi</a></article>'
    html = page(f"{teaser}<article>{TITLE}{TEXT}<footer>{link}</footer></article>", title="Kar geliyor")
    assert read(html, "https://example.org/kar-geliyor/").article.category == "Dünya"


@pytest.mark.parametrize("home", ['href="/"', 'href="https://www.gazete.com.tr"', 'href="/blog/" rel="home"'])
def test_a_heading_that_links_home_is_the_sites_name(home):
    body = f"<h1><a {home}>Yerel Ses</a></h1><article><h2>Kar</h2>{TEXT}</article>"
    assert read(page(body, title="Yerel Ses - Kar")).article.title == "Kar"


@pytest.mark.parametrize(
    ("target", "is_article"),
    [
        *(
            (one, False)
            for one in ("/2007/08/20/", "/arsiv/2007/08", "/2007/08/20/index.html", "/2007-08-20")
        ),
        *((one, False) for one in ("/?m=20070820", "/?cat=2&paged=3", "/?author=1")),
        *((one, True) for one in ("/2007/08/20/kar/", "/2007/08/20/15", "/haber/2007", "/kar-2007-08-20")),
        *((one, True) for one in ("/?p=7", "/haber.asp?cat=2&id=7", "/kar.html?m=1")),
    ],
)
def test_an_archive_with_one_whole_article_is_still_a_list(target, is_article):
    found = read(page(f"<main>{TITLE}{TEXT}</main>"), f"https://example.org{target}")
    assert bool(found.article) == is_article
