"""Documents from files, folders and archives, in whatever format each file has."""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import IO

from app.errors import FileError, InputError
from app.formats import archives, files, jsonl, tables, trec
from app.formats.dates import DateOrder
from app.formats.document import MAX_RECORD_LENGTH, TOO_LONG, Document, make_document
from app.formats.files import Encoding, TextFile
from app.formats.records import FieldNames, Record, id_fault
from app.formats.unpacking import Allowance, uncompressed
from app.progress import Progress, silent

WRITERS: dict[str, Callable[[Document], str]] = {"trec": trec.format_document, "jsonl": jsonl.format_document}

FIELD_NAMES = FieldNames(
    id="id docno docid documentid kimlik no",
    title="title headline baslik",
    text="text contents content body metin icerik",
    url="url link adres baglanti",
    date="date published publishedat tarih",
    category="category kategori section",
)
_DOCUMENT_SUFFIXES = {".xml", ".trec", ".sgml", ".sgm", ".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".txt"}
_LONGEST_TITLE_LINE = 200
_RECORDS_PER_REPORT = 200


def _refuse(error: FileError) -> None:
    raise error


@dataclass
class DocumentReader:
    """Reads what can be read, and hands each bad record or file to `on_skip`."""

    encoding: Encoding
    on_skip: Callable[[FileError], None] = _refuse
    date_order: DateOrder | None = None
    progress: Progress = silent
    passed_over: list[PurePath] = field(default_factory=list)
    """Files in folders and archives that are of no format for documents, such as pictures."""
    in_code_page: list[PurePath] = field(default_factory=list)
    """Files that were taken to be in the language's code page."""

    def read(self, paths: Sequence[Path]) -> Iterator[Document]:
        if missing := [path for path in paths if not path.exists()]:
            raise FileError(missing[0], None, "no such file or folder")
        sources = [(file, path) for path in paths for file in self._files_under(path)]
        sizes = [file.stat().st_size if file.exists() else 0 for file, _ in sources]
        done, total = 0, sum(sizes)
        for (file, root), size in zip(sources, sizes, strict=True):
            try:
                with file.open("rb") as raw:
                    for count, document in enumerate(self._read_file(file, raw, root)):
                        if count % _RECORDS_PER_REPORT == 0 and raw.seekable():
                            self.progress("Reading", done + raw.tell(), total)
                        yield document
            except files.READ_FAULTS as fault:
                self.on_skip(files.unreadable(file, fault))
            done += size
        self.progress("Reading", total, total)

    def _files_under(self, path: Path) -> list[Path]:
        if not path.is_dir():
            return [path]
        found = []
        for folder, subfolders, names in os.walk(
            path,
            onerror=lambda fault: self.on_skip(files.unreadable(fault.filename, fault)),
            followlinks=True,
        ):
            real = Path(folder).resolve()
            is_loop = any(real == above.resolve() for above in Path(folder).parents if above != path.parent)
            corpus = [name for name in names if name.startswith("corpus.jsonl")]
            if corpus and any(name.startswith("queries.jsonl") for name in names):
                subfolders[:], names = [], corpus  # BEIR's layout: the rest are topics and qrels.
            elif is_loop and Path(folder).is_symlink():
                subfolders[:], names = [], []
            subfolders[:] = [name for name in subfolders if not name.startswith(".")]
            found += [Path(folder, name) for name in names if not name.startswith(".")]
        return sorted(found)

    def _read_file(self, name: PurePath, raw: IO[bytes], root: PurePath) -> Iterator[Document]:
        allowance = Allowance()
        unpacked = allowance.open(name, raw)
        if uncompressed(name).suffix.lower() == ".tar":
            for inner, data in archives.members(name, unpacked):
                member = files.decode(inner, allowance.open_member(inner, data), self.encoding)
                yield from self._read_text(member, name)
        else:
            yield from self._read_text(files.decode(name, unpacked, self.encoding), root)

    def _read_text(self, file: TextFile, root: PurePath) -> Iterator[Document]:
        if not self.encoding.named and not file.stream.encoding.lower().startswith("utf"):
            self.in_code_page.append(file.name)
        for record in self._records(file, root):
            try:
                if record.fault:
                    raise InputError(record.fault)
                yield make_document(record.fields, self.date_order)
            except InputError as fault:
                self.on_skip(FileError(file.name, record.line, str(fault)))

    def _records(self, file: TextFile, root: PurePath) -> Iterable[Record]:
        start = file.head.lstrip()
        if file.suffix in (".csv", ".tsv"):
            return _table_records(file)
        if start.startswith("[") and file.suffix in (".json", ".jsonl"):
            return [Record(1, {}, jsonl.ONE_ARRAY)]
        if start.startswith('{"') or file.suffix in (".jsonl", ".ndjson", ".json"):
            return jsonl.read_records(file, FIELD_NAMES)
        if trec.DOC.search(start):
            inherited = {"category": "".join(_subfolders(file, root)[-1:])} if file.suffix == ".txt" else {}
            return (record._replace(fields=inherited | record.fields) for record in trec.read_records(file))
        if not start:
            return []
        if file.suffix == ".txt":
            return [_text_record(file, root)]
        if file.name == root or file.suffix in _DOCUMENT_SUFFIXES:
            return [Record(1, {}, "this is not TREC XML (it has no <DOC>), JSON Lines, .csv, .tsv or .txt")]
        self.passed_over.append(file.name)
        return []


def _table_records(file: TextFile) -> Iterator[Record]:
    layout = tables.find_header(file, FIELD_NAMES, enough=lambda columns: "text" in columns)
    if layout is None:
        yield Record(1, {}, "no header names a `text` column (others: id, title, date, category, url)")
        return
    for record in tables.read_records(file, layout):
        if "id" not in layout.columns:
            # A row's number would let one file overwrite the documents of another.
            content = "\0".join(value.strip() for value in record.fields.values())
            record.fields["id"] = hashlib.sha256(content.encode(errors="replace")).hexdigest()[:16]
        yield record._replace(fault=record.fault or id_fault(record.fields.get("id", "").strip()))


def _text_record(file: TextFile, root: PurePath) -> Record:
    """A file is a document. Its id includes its folder, since every folder may have its own `1.txt`."""
    text = file.stream.read(MAX_RECORD_LENGTH + 1)
    if len(text) > MAX_RECORD_LENGTH:
        return Record(1, {}, TOO_LONG)
    name, folders = uncompressed(file.name).with_suffix(""), _subfolders(file, root)
    own_folder = os.path.basename(os.path.abspath(name.parent))  # noqa: PTH100, PTH119 - must not follow links
    fields = {"id": "/".join([*(folders or [own_folder]), name.name]), "category": "".join(folders[-1:])}
    first, _, rest = text.strip().partition("\n")
    # A short first line is a title, unless the next line carries its sentence on.
    if rest and len(first) <= _LONGEST_TITLE_LINE and not rest.lstrip(" ")[:1].islower():
        return Record(1, fields | {"title": first, "text": rest})
    return Record(1, fields | {"text": text})


def _subfolders(file: TextFile, root: PurePath) -> tuple[str, ...]:
    return () if file.name == root else file.name.parent.relative_to(root).parts
