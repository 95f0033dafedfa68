"""docs/walkthrough.md in Chromium. With BULGU_SCREENSHOTS=docs/images, this also takes its pictures."""

import io
import os
import re
import zipfile
from pathlib import Path

import pytest
import pytrec_eval
from playwright.sync_api import expect

from tests.support import PASSWORD, ROOT
from tests.web.support import serving

SAMPLE = ROOT / "app/demo"


def picture(page, name, height=None):
    if folder := os.environ.get("BULGU_SCREENSHOTS"):
        clip = height and {"x": 0, "y": 0, "width": page.viewport_size["width"], "height": height}
        page.screenshot(path=Path(folder) / f"{name}.png", clip=clip, full_page=bool(clip))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def join(browser, link, name, **options):
    page = browser.new_page(locale="en", **{"viewport": {"width": 1100, "height": 700}} | options)
    page.on("pageerror", lambda error: pytest.fail(str(error)))
    page.goto(link)
    page.get_by_label("Name").fill(name)
    page.get_by_label("New password").fill(PASSWORD)
    page.get_by_label("The same again").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("My work")
    return page


def judge_everything(page, grade_of):
    """By keyboard alone. Returns the grades that were given."""
    given, card = {}, page.locator(".card:visible")
    total = int(page.locator(".progress span").inner_text().split("/")[1])
    for _ in range(total):
        pair = tuple(card.locator(f"[name={name}]").input_value() for name in ("topic", "document"))
        assert pair not in given
        given[pair] = grade_of(pair)
        page.keyboard.press(str(given[pair]))
    expect(page.get_by_role("heading", name="All is judged")).to_be_visible()
    return given


def test_a_team_runs_sets_study(browser, bulgu, database_url):
    bulgu("import", "arsiv", SAMPLE / "news.xml")
    rows = map(str.split, (SAMPLE / "qrels.txt").read_text().splitlines())
    relevant = {(topic, document) for topic, _, document, grade in rows if int(grade) > 0}
    with serving(database_url) as server:
        first_link = re.search(r"http\S+/join/\S+", server.process.stderr.readline())[0]
        admin = join(browser, first_link, "admin")
        assert admin.request.get(first_link).status == 404

        follow(admin, "Study")
        follow(admin, "Settings")
        admin.get_by_label("The copy's name").fill("haberler")
        press(admin, "Copy")
        expect(admin.get_by_role("status")).to_contain_text("Documents: 100")
        follow(admin, "Settings")
        press(admin, "Use these settings")
        admin.get_by_label("Instructions").fill("Haber konuyu gerçekten işliyorsa ilgilidir.")
        press(admin, "Save")
        expect(admin.get_by_role("status")).to_have_text("Saved.")
        picture(admin, "settings", 840)

        follow(admin, "Topics")
        admin.get_by_label("File of topics").set_input_files(SAMPLE / "topics.tsv")
        press(admin, "Upload topics")
        follow(admin, "Search")
        admin.get_by_label("Query", exact=True).fill("kütüphane")
        admin.keyboard.press("Enter")
        follow(admin, "Save as a topic")
        expect(admin.get_by_label("Title")).to_have_value("kütüphane")
        admin.get_by_label("Description").fill("Kütüphanelerle ilgili haberler.")
        press(admin, "Save")
        expect(admin.get_by_role("status")).to_have_text("Topic 16 is saved.")

        assessors = []
        follow(admin, "Assessors")
        for name, options in ("assessor1", {}), ("assessor2", {"viewport": {"width": 390, "height": 700}}):
            press(admin, "Invite an assessor")
            assessors.append(join(browser, admin.locator(".secret input").input_value(), name, **options))
        follow(admin, "← Back to the assessors")
        for name in "assessor1", "assessor2":
            admin.get_by_role("checkbox", name=name).check()
        admin.get_by_label("Assessors for each topic").fill("2")
        press(admin, "Assign")

        follow(admin, "Pool")
        press(admin, "Count the judgments")
        promised = int(admin.locator(".lit h2").inner_text().split()[-1])
        picture(admin, "pool", 800)
        press(admin, "Add them to the pool")
        expect(admin.get_by_role("status")).to_have_text(f"Documents added to the pool: {promised // 2}.")

        for page, name in zip(assessors, ["judging", "judging-phone"], strict=True):
            page.reload()
            follow(page, "Judge")
            expect(page.locator(".card")).to_have_count(12)
            assert not re.search("zemberek|prefix5|tfidf|haberler/study", page.content())
            picture(page, name)
        grades = judge_everything(assessors[0], lambda pair: int(pair in relevant))
        disputed = min(grades.keys() & relevant)
        others = judge_everything(assessors[1], lambda pair: int(pair in relevant and pair != disputed))
        assert (others.keys(), 2 * len(grades)) == (grades.keys(), promised)
        assert list(others) != list(grades)

        follow(admin, "Agreement")
        expect(admin.locator(".list tbody")).to_contain_text(f"{1 - 1 / len(grades):.1%}")
        picture(admin, "agreement", 520)
        follow(admin, "Settle disagreements (1)")
        expect(admin.locator(".topic .entries li")).to_have_text(
            ["Relevant assessor1", "Irrelevant assessor2"]
        )
        admin.keyboard.press("1")
        expect(admin.get_by_role("status")).to_have_text("Nothing is left to settle.")

        follow(admin, "Experiments")
        admin.get_by_label("Name").fill("SET")
        press(admin, "Run the experiment")
        expect(admin.locator("h1")).to_have_text("SET")
        picture(admin, "report", 1750)
        with admin.expect_download() as download:
            follow(admin, "All files")
        files = zipfile.ZipFile(io.BytesIO(download.value.path().read_bytes()))
        qrels = pytrec_eval.parse_qrel(files.read("qrels.txt").decode().splitlines())
        assert {(topic, one): grade for topic in qrels for one, grade in qrels[topic].items()} == grades
        trec_eval = pytrec_eval.RelevanceEvaluator(qrels, {"P.10,20", "map"})
        shown = [row.split() for row in admin.locator("#systems tbody tr").all_inner_texts()]
        assert [row[0] for row in shown] == ["none", "prefix5", "zemberek"]
        for normalizer, ranker, *figures in shown:
            run = pytrec_eval.parse_run(files.read(f"bulgu-{normalizer}-{ranker}.run").decode().splitlines())
            scores = trec_eval.evaluate(run).values()
            means = [sum(one[name] for one in scores) / len(qrels) for name in ("P_10", "P_20", "map")]
            assert [float(one.rstrip("†")) for one in figures[:3]] == pytest.approx(means, abs=0.000051)

        admin.locator("a:has(rect)", has_text="işsizlik").click()
        expect(admin.locator(".merges tr", has_text="zemberek").first.locator("code")).to_have_text("iş")
        picture(admin, "topic", 1000)
    for context in browser.contexts:
        context.close()
