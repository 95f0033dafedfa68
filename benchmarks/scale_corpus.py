"""Write a collection of any size with the statistics of real Turkish news.

SET's collection (240,364 articles, 309 words each, 864,035 distinct words) is not public.
This stands in for it in speed and memory benchmarks, and says nothing about ranking quality.
Each article joins runs of paragraphs from real articles of one category. A few words get
another word's ending, so that the vocabulary keeps growing as it does in real text.

    python -m benchmarks.scale_corpus NEWS.jsonl.xz OUT_DIR [--docs 240364] [--seed 1] [--real]

OUT_DIR gets docs.jsonl, the same articles as TREC XML under trec/, and queries.tsv: real
headlines, whole ("long-N") and cut to two or three words ("short-N"). With --real the articles are the
real ones, and only their dates are made up.
"""

import argparse
import datetime
import json
import lzma
import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from xml.sax.saxutils import escape

MEAN_WORDS = 309
NEW_FORMS_PER_ARTICLE = 2.4
ARTICLES_PER_FILE = 10_000
Article = dict[str, str]


def articles(news: list[Article], count: int, rng: random.Random) -> Iterator[Article]:
    by_category = defaultdict(list)
    for source in news:
        by_category[source["category"]].append([p.split() for p in source["text"].splitlines() if p.strip()])
    endings = [w[-5:] for a in news[::10] for w in a["text"].split() if len(w) > 8 and w.isalpha()]
    for number in range(count):
        lead = rng.choice(news)
        wanted = int(MEAN_WORDS * rng.lognormvariate(-0.18, 0.6)) + 1
        paragraphs: list[list[str]] = []
        while wanted > 0:
            run = rng.choice(by_category[lead["category"]])
            for paragraph in run[rng.randrange(len(run) + 1) // 2 :]:
                if wanted > 0:
                    paragraphs.append(paragraph[:wanted])
                    wanted -= len(paragraph)
        for _ in range(int(NEW_FORMS_PER_ARTICLE + rng.random())):
            words = rng.choice(paragraphs)
            at = rng.randrange(len(words))
            words[at] = words[at][: rng.randint(3, 7)] + rng.choice(endings)
        text = "\n".join(" ".join(words) for words in paragraphs)
        yield {
            "_id": str(number + 1),
            "title": lead["title"],
            "text": text,
            "category": lead["category"],
            "date": day_of(number, count),
        }


def real_articles(news: list[Article]) -> Iterator[Article]:
    return (article | {"date": day_of(number, len(news))} for number, article in enumerate(news))


def day_of(number: int, count: int) -> str:
    return (datetime.date(2004, 1, 1) + datetime.timedelta(days=number * 1461 // count)).isoformat()


def as_trec(article: Article) -> str:
    lines = [article["title"], *article["text"].splitlines()]
    text = "".join(f"<p>\n{escape(line)}\n</p>\n" for line in lines)
    return (
        f"<DOC>\n<DOCNO> {article['_id']} </DOCNO>\n<DATE>{article['date'].replace('-', '/')}</DATE>\n"
        f"<CATEGORY>{article['category']}</CATEGORY>\n<TEXT>\n{text}</TEXT>\n</DOC>\n"
    )


def queries(news: list[Article], rng: random.Random) -> Iterator[str]:
    headlines = [[w for w in a["title"].split() if w.isalpha()] for a in news]
    for number, words in enumerate(rng.sample([h for h in headlines if len(h) >= 4], 1000)):
        start = rng.randrange(len(words) - 2)
        yield f"long-{number}\t{' '.join(words)}\n"
        yield f"short-{number}\t{' '.join(words[start : start + rng.randint(2, 3)])}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("news", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--docs", type=int, default=240_364)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--real", action="store_true")
    args = parser.parse_args()

    with lzma.open(args.news, "rt", encoding="utf-8") as lines:
        news = [a for a in map(json.loads, lines) if a["text"].strip()]
    (args.out / "trec").mkdir(parents=True, exist_ok=True)
    rng = random.Random(args.seed)
    (args.out / "queries.tsv").write_text("".join(queries(news, rng)), encoding="utf-8")
    stream = real_articles(news) if args.real else articles(news, args.docs, rng)
    with (args.out / "docs.jsonl").open("w", encoding="utf-8") as jsonl:
        for part, batch in enumerate(iter(lambda: list(islice(stream, ARTICLES_PER_FILE)), [])):
            jsonl.writelines(json.dumps(a, ensure_ascii=False) + "\n" for a in batch)
            (args.out / "trec" / f"{part:04}.xml").write_text("".join(map(as_trec, batch)), encoding="utf-8")


if __name__ == "__main__":
    main()
