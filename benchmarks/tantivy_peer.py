"""Tantivy, set up to do Bulgu's job: store the articles, and index them unstemmed and with Snowball.

python -m benchmarks.tantivy_peer DOCS.jsonl INDEX_DIR
"""

import json
import sys
from pathlib import Path

import tantivy

STEMMED = "stemmed"

_HEAP_BYTES = 1_000_000_000


def open_index(folder: Path) -> tantivy.Index:
    schema = tantivy.SchemaBuilder()
    for name in "id", "date", "category":
        schema.add_text_field(name, stored=True, tokenizer_name="raw", index_option="basic")
    schema.add_text_field("text", stored=True)
    schema.add_text_field(STEMMED, tokenizer_name="turkish")
    index = tantivy.Index(schema.build(), str(folder))
    lowered = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple()).filter(tantivy.Filter.lowercase())
    index.register_tokenizer("turkish", lowered.filter(tantivy.Filter.stemmer("turkish")).build())
    return index


def build(documents: Path, folder: Path) -> None:
    folder.mkdir()
    writer = open_index(folder).writer(_HEAP_BYTES)
    with documents.open(encoding="utf-8") as lines:
        for article in map(json.loads, lines):
            text = f"{article.get('title', '')}\n{article['text']}"
            fields = {name: article.get(name, "") for name in ("date", "category")}
            writer.add_document(tantivy.Document(id=article["_id"], text=text, stemmed=text, **fields))
    writer.commit()
    writer.wait_merging_threads()


if __name__ == "__main__":
    build(Path(sys.argv[1]), Path(sys.argv[2]))
