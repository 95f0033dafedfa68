"""Write the three Turkish test collections that ranking quality is measured on.

    python -m benchmarks.retrieval_sets DATA_DIR OUT_DIR

Each gets a folder with corpus.jsonl, qrels.txt, topics.tsv, and topics-ascii.tsv: the same
queries as typed on a keyboard without Turkish letters.

  xquad-news  XQuAD's Turkish questions; its 240 paragraphs are hidden among the news articles
  tquad       TQuAD's questions and paragraphs
  headlines   a real headline is the query, and its own article the one relevant document
"""

import json
import lzma
import random
import sys
from collections import Counter
from pathlib import Path

TOPICS = 1500
WITHOUT_TURKISH_LETTERS = str.maketrans("çğıöşüâîûÇĞİÖŞÜÂÎÛ", "cgiosuaiuCGIOSUAIU")
Texts = dict[str, str]
Relevant = dict[str, list[str]]
Collection = tuple[Texts, Texts, Relevant]


def records(path: Path) -> list[dict[str, str]]:
    data = path.read_bytes()
    return [
        json.loads(line) for line in (lzma.decompress(data) if path.suffix == ".xz" else data).splitlines()
    ]


def from_beir(folder: Path) -> Collection:
    relevant: Relevant = {}
    for line in (folder / "qrels/test.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        topic, document, _ = line.split("\t")
        relevant.setdefault(topic, []).append(document)
    documents, topics = (
        {r["_id"]: r["text"] for r in records(folder / f)} for f in ("corpus.jsonl", "queries.jsonl")
    )
    return documents, topics, relevant


def from_headlines(news: list[dict[str, str]]) -> Collection:
    unique = list({a["text"]: a for a in news if a["text"].strip()}.values())
    uses = Counter(a["title"] for a in unique)
    topics = {a["_id"]: a["title"] for a in unique if uses[a["title"]] == 1 and len(a["title"].split()) >= 3}
    return {a["_id"]: a["text"] for a in unique}, topics, {topic: [topic] for topic in topics}


def write(folder: Path, documents: Texts, topics: Texts, relevant: Relevant) -> None:
    chosen = sorted(random.Random(0).sample(sorted(relevant), min(TOPICS, len(relevant))))
    typed = "".join(f"{t}\t{' '.join(topics[t].split())}\n" for t in chosen)
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in {
        "corpus.jsonl": "".join(
            json.dumps({"_id": d, "text": t}, ensure_ascii=False) + "\n" for d, t in documents.items()
        ),
        "qrels.txt": "".join(f"{t} 0 {d} 1\n" for t in chosen for d in relevant[t]),
        "topics.tsv": typed,
        "topics-ascii.tsv": typed.translate(WITHOUT_TURKISH_LETTERS),
    }.items():
        (folder / name).write_text(text, encoding="utf-8")


def main(data: Path, out: Path) -> None:
    headlines = from_headlines(records(data / "corpora/tr-42bin-haber.jsonl.xz"))
    paragraphs, questions, relevant = from_beir(data / "retrieval/xquad-tr")
    write(out / "xquad-news", headlines[0] | paragraphs, questions, relevant)
    write(out / "tquad", *from_beir(data / "retrieval/tquad"))
    write(out / "headlines", *headlines)


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
