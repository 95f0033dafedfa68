"""`crawl` and `extract`."""

import datetime
import re
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from app.cli import options
from app.cli.options import open_catalog
from app.cli.output import print_json, say
from app.errors import InputError

commands = typer.Typer()

INTERRUPTED = 130

Profile = Annotated[str | None, Option(metavar="FILE", help="A site profile in TOML, or `milliyet`.")]
Language = Annotated[str | None, Option(metavar="CODE", help="The pages' language. [default: tr]")]
Contact = Annotated[str | None, Option(metavar="URL", help="A URL or an e-mail address for the User-Agent.")]


@commands.command()
def crawl(
    urls: Annotated[list[str], Argument(metavar="URL", help="Pages, feeds or sitemaps to start from.")],
    out: Annotated[Path, Option(metavar="FOLDER", help="For the XML files, and the crawl's state.")],
    collection: Annotated[str | None, Option(metavar="NAME", help="Also index the articles here.")] = None,
    dates: Annotated[
        str | None,
        Option(
            metavar="FROM..TO",
            help="The days for {date:%Y/%m/%d} in a URL, as in 2005..2006-06 or -7d..today.",
        ),
    ] = None,
    profile: Profile = None,
    include: Annotated[
        list[str] | None, Option(metavar="REGEX", help="Follow only URLs that match. Repeat for several.")
    ] = None,
    exclude: Annotated[list[str] | None, Option(metavar="REGEX", help="Follow no URL that matches.")] = None,
    depth: Annotated[
        int | None, Option(min=0, metavar="N", help="How many links away from a seed to go.")
    ] = None,
    max_pages: Annotated[int | None, Option(min=1, metavar="N", help="Stop after so many pages.")] = None,
    max_time: Annotated[
        str | None, Option(metavar="TIME", help="Stop after so long, as in 90s, 30m or 2h.")
    ] = None,
    delay: Annotated[float, Option(metavar="SECONDS", help="The least pause between a site's requests.")] = 1,
    timeout: Annotated[float, Option(metavar="SECONDS", help="For a whole answer.")] = 30,
    contact: Contact = None,
    recheck: Annotated[
        bool, Option("--recheck", help="Look at every known page again, however old.")
    ] = False,
    language: Language = None,
    normalizers: options.Normalizers = None,
    private: Annotated[bool, Option("--private", help="Make the collection private first.")] = False,
    verbose: Annotated[bool, Option("--verbose", "-v", help="Log every page.")] = False,
    as_json: options.Json = False,
) -> None:
    """Crawl sites into TREC XML, politely.

    The same command goes on after an interruption, and later fetches what is new. The status is 1 if a seed
    fails or extraction collapses.
    """
    from app.cli import crawl_output
    from app.errors import check_range
    from app.text.languages import find_language
    from crawler.plan import Plan
    from crawler.reading.profile import load_profile
    from crawler.reading.reader import Reader
    from crawler.seeds import make_seeds

    check_range("--delay", delay, 0, 600)
    check_range("--timeout", timeout, 0.1, 3600)
    if (normalizers or private) and collection is None:
        raise InputError("--normalizer and --private go with --collection")
    seeds, rules = make_seeds(urls, dates, datetime.date.today()), load_profile(profile)
    with ExitStack() as stack:
        feed = None
        if collection is not None:
            from app.index.feeding import Feed

            feed = Feed(stack.enter_context(open_catalog()), collection, language, normalizers or (), private)
        plan = Plan(
            seeds,
            Reader(rules, (feed.language if feed else find_language(language or "tr")).code),
            include=include or (),
            exclude=exclude or (),
            depth=depth,
            max_pages=max_pages,
            max_seconds=None if max_time is None else _seconds(max_time),
            delay=delay,
            timeout=timeout,
            contact=contact,
            recheck=recheck,
        )
        summary = crawl_output.watch(plan, out, feed, verbose)
    print_json(crawl_output.as_json(summary)) if as_json else crawl_output.print_summary(summary, out)
    for error in summary.errors:
        say(f"bulgu: {error}")
    if summary.errors or summary.ending == "interrupted":
        raise typer.Exit(INTERRUPTED if summary.ending == "interrupted" else 1)


@commands.command()
def extract(
    page: Annotated[str, Argument(metavar="PAGE", help="A URL, or a saved page.")],
    profile: Profile = None,
    url: Annotated[str | None, Option("--url", metavar="URL", help="Where a saved page was.")] = None,
    language: Language = None,
    contact: Contact = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON, with the links too.")] = False,
) -> None:
    """Show what a crawl would save of one page. The status is 1 if that is nothing."""
    import asyncio

    from app.text.languages import find_language
    from crawler import preview
    from crawler.plan import Plan
    from crawler.reading.profile import load_profile
    from crawler.reading.reader import Reader
    from crawler.seeds import Seed, seed_url
    from crawler.state.archive import docno_of, to_xml
    from crawler.urls import key_of

    reader = Reader(load_profile(profile), find_language(language or "tr").code)
    if re.match(r"(?i)https?://", page):
        url, reading = asyncio.run(preview.read_url(Plan([Seed(seed_url(page))], reader, contact=contact)))
    else:
        url, reading = preview.read_file(Path(page), url and seed_url(url), reader)
    links = [*reading.links, *reading.feeds, *(one.url for one in reading.listed)]
    if as_json:
        print_json(
            {
                "url": url,
                "article": reading.article,
                "skipped": reading.outcome,
                "canonical": reading.canonical,
                "links": links,
            }
        )
    elif reading.article:
        sys.stdout.write(to_xml(docno_of(key_of(url)), url, reading.article))
    if not reading.article:
        detail = f" ({reading.detail})" if reading.detail else ""
        raise InputError(
            f"nothing would be saved: {reading.outcome}{detail}. Links to follow: {len(links):,}"
        )


def _seconds(text: str) -> float:
    if not (found := re.fullmatch(r"(\d{1,9}(?:\.\d+)?) ?([smhd]?)", text.strip().lower())) or not float(
        found[1]
    ):
        raise InputError(f"write --max-time as 90s, 30m or 2h, not {text!r}")
    return float(found[1]) * {"m": 60, "h": 3600, "d": 86_400}.get(found[2], 1)
