"""Whether a run has failed in a way that somebody should look at. Finding nothing new is no failure."""

from collections.abc import Mapping, Sequence

from crawler.outcomes import FAILURES, Outcome
from crawler.seeds import Seed
from crawler.state.frontier import Frontier, State
from crawler.summary import Summary
from crawler.urls import key_of

_SEEDS_NAMED = 5
_TRY_EXTRACT = "try `bulgu extract` on an article's URL, or write a profile"
_ADVICE = {
    Outcome.INDEX: f"{_TRY_EXTRACT}; pages that scripts fill in cannot be read",
    Outcome.NO_TEXT: f"{_TRY_EXTRACT}; pages that scripts fill in cannot be read",
    Outcome.EXCLUDED: "--include must also match the pages that lead to the articles",
    Outcome.OTHER_SITE: "add that site as a seed",
}


def find_errors(
    seeds: Sequence[Seed],
    frontier: Frontier,
    closed: Mapping[str, str],
    collapse: str | None,
    summary: Summary,
) -> list[str]:
    errors = [f"{site} was given up for this run: {why}" for site, why in closed.items()]
    errors += _seed_errors(seeds, frontier) + ([collapse] if collapse else [])
    if not errors and not summary.articles and summary.ending != "interrupted":
        errors.append(_why_nothing(summary))
    return errors


def _seed_errors(seeds: Sequence[Seed], frontier: Frontier) -> list[str]:
    """An archive may lack a day, so a dated seed that is not found counts only if all are."""
    failed: list[str] = []
    missing_days: list[str] = []
    for url, date in seeds:
        last = frontier.follow(key_of(url))[-1]
        if last.state == State.DONE and last.outcome and (outcome := Outcome[last.outcome]) in FAILURES:
            cause = ": ".join(filter(None, ["" if outcome is Outcome.FAILED else outcome, last.detail]))
            error = f"the seed {url} failed: {cause}"
            (missing_days if date and outcome is Outcome.GONE else failed).append(error)
    if len(missing_days) == sum(bool(seed.date) for seed in seeds):
        failed += missing_days
    more = len(failed) - _SEEDS_NAMED
    return failed[:_SEEDS_NAMED] + [f"{more:,} more seeds failed"] * (more > 0)


def _why_nothing(summary: Summary) -> str:
    if summary.ending != "finished":
        return f"no article was found before the {summary.ending}"
    pages, links = summary.pages.counts, summary.links.counts
    causes = {
        one: pages[one] for one in (Outcome.DISALLOWED, Outcome.NOINDEX, Outcome.REFUSED, Outcome.FAILED)
    }
    causes |= {one: pages[one] for one in (Outcome.INDEX, Outcome.NO_TEXT)}
    causes |= {one: links[one] for one in (Outcome.EXCLUDED, Outcome.TOO_DEEP, Outcome.OTHER_SITE)}
    if not causes[cause := max(causes, key=causes.__getitem__)]:
        return "no article was found, and no page led to any"
    example = summary.pages.examples.get(cause) or summary.links.examples[cause]
    advice = f"; {_ADVICE[cause]}" if cause in _ADVICE else ""
    return f"no article was found; the commonest cause is “{cause}”, as with {example}{advice}"
