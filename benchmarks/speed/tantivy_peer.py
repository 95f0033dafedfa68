"""Tantivy, set up to do Bulgu's job: store the articles, index them with Snowball, and serve them.

python -m benchmarks.speed.tantivy_peer both|stemmed DOCS.jsonl INDEX_DIR
python -m benchmarks.speed.tantivy_peer serve PORT INDEX_DIR
"""

import json
import sys
from pathlib import Path

import tantivy

STEMMED = "stemmed"

_HEAP_BYTES = 1_000_000_000


def open_index(folder: Path, unstemmed: bool = True) -> tantivy.Index:
    schema = tantivy.SchemaBuilder()
    for name in "id", "category":
        schema.add_text_field(name, stored=True, tokenizer_name="raw", index_option="basic")
    schema.add_unsigned_field("date", stored=True, indexed=True, fast=True)
    schema.add_text_field(STEMMED, stored=True, tokenizer_name="turkish")
    if unstemmed:
        schema.add_text_field("text")
    index = tantivy.Index(schema.build(), str(folder))
    lowered = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple()).filter(tantivy.Filter.lowercase())
    index.register_tokenizer("turkish", lowered.filter(tantivy.Filter.stemmer("turkish")).build())
    return index


def build(documents: Path, folder: Path, unstemmed: bool) -> None:
    folder.mkdir(parents=True)
    writer = open_index(folder, unstemmed).writer(_HEAP_BYTES)
    with documents.open(encoding="utf-8") as lines:
        for article in map(json.loads, lines):
            texts = dict.fromkeys(
                [STEMMED, "text"][: 1 + unstemmed], f"{article['title']}\n{article['text']}"
            )
            document = tantivy.Document(id=article["_id"], category=article["category"], **texts)
            document.add_unsigned("date", int(article["date"].replace("-", "")))
            writer.add_document(document)
    writer.commit()
    writer.wait_merging_threads()


def serve(port: int, folder: Path) -> None:
    """The same endpoint as Bulgu's, answering with the same fields."""
    import fastapi
    import msgspec
    import uvicorn

    index, application = open_index(folder), fastapi.FastAPI()
    searcher, schema = index.searcher(), index.schema

    @application.get("/api/v1/collections/{collection}/search")
    def search(collection: str, q: str, limit: int = 10, offset: int = 0) -> fastapi.Response:
        query = index.parse_query(q, [STEMMED])
        result, hits = searcher.search(query, limit, count=True, offset=offset), []
        generator = tantivy.SnippetGenerator.create(searcher, query, schema, STEMMED)
        for score, address in result.hits:
            snippet = generator.snippet_from_doc(document := searcher.doc(address))
            hit = {name: document.get_first(name) for name in ("id", "date", "category")}
            hit |= {"score": score, "title": str(document.get_first(STEMMED)).partition("\n")[0]}
            spans = [(one.start, one.end) for one in snippet.highlighted()]
            hits.append(hit | {"snippet": snippet.fragment(), "highlights": spans})
        answer = {"total": result.count, "hits": hits}  # type: ignore[attr-defined]
        return fastapi.Response(msgspec.json.encode(answer), media_type="application/json")

    uvicorn.run(application, port=port, log_level="warning")


if __name__ == "__main__":
    work, source, folder = sys.argv[1:]
    serve(int(source), Path(folder)) if work == "serve" else build(Path(source), Path(folder), work == "both")
