"""Files and queries past each limit. Run as a module, it reads them under caps, and prints the refusals."""

import bz2
import gzip
import itertools
import json
import lzma
import os
import random
import resource
import signal
import sys
import tarfile
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

from app.errors import InputError
from app.formats.documents import DocumentReader
from app.formats.files import MAX_WHOLE_FILE_BYTES, Encoding
from app.index.catalog import Catalog
from app.search.terms import MAX_PREFIX_FORMS
from app.settings import Settings
from tests.formats.fuzzing import SAMPLES, tar_of
from tests.support import add, search

MORE_MEMORY = 400 << 20
PROCESSOR_SECONDS = 10

MEGABYTE = b"a" * (1 << 20)
LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))


def documents(path):
    """The first bad record ends it."""
    return list(DocumentReader(Encoding()).read([path]))


def all_documents(path):
    """As an import reads them, past bad records."""
    faults = []
    sum(1 for _ in DocumentReader(Encoding(), faults.append).read([path]))
    raise faults[-1]


def header(size, kind=tarfile.REGTYPE, name="a.png"):
    member = tarfile.TarInfo(name)
    member.size, member.type = size, kind
    return member.tobuf(tarfile.GNU_FORMAT)


def bomb(module, start=b"", filling=MEGABYTE):
    """Ten gigabytes. Each of these formats lets one stream follow another."""
    return module.compress(start) + module.compress(filling) * 10_000


def endless(start):
    def make(path):
        def feed():
            with suppress(BrokenPipeError), path.open("wb", buffering=0) as pipe:
                for data in itertools.chain([start], itertools.repeat(MEGABYTE)):
                    pipe.write(data)

        os.mkfifo(path)
        threading.Thread(target=feed, daemon=True).start()

    return make


def oversized(path):
    path.touch()
    os.truncate(path, MAX_WHOLE_FILE_BYTES + 1)


def wordnet(entities, lemma):
    lexicon = SAMPLES["wordnet.xml"][1].replace('"it"', f'"{lemma}"')
    return f"<!DOCTYPE Lexicon [{entities}]>{lexicon}".encode()


@cache
def collection():
    catalog = Catalog(Settings("sqlite:///hostile.db"))
    add(catalog, {"1": " ".join(f"a{number}" for number in range(MAX_PREFIX_FORMS + 1))})
    search(catalog, "a1234*")  # Loading the kernels is no part of a refusal.
    return catalog


def query(path, offset=0):
    return search(collection(), path.read_text(), offset=offset)


def cases():
    """By file name: its reader, its content or what makes it, and a part of the refusal."""
    topics, qrels, run, synonyms, lemmas, wordnets = (
        SAMPLES[name][0]
        for name in ("topics.tsv", "qrels.txt", "run.txt", "synonyms.txt", "pairs.csv", "wordnet.xml")
    )
    grows, unending = "unpacks to more than 200 times", "no end within 100,000,000 characters"
    honest = b'{"text": "' + random.Random(0).randbytes(1 << 20).hex().encode()
    return {
        "gzip.jsonl.gz": (all_documents, lambda: bomb(gzip), grows),
        "xz.xml.xz": (all_documents, lambda: bomb(lzma, b"<DOC>"), grows),
        "bzip.csv.bz2": (all_documents, lambda: bomb(bz2, b"text\n"), grows),
        "late.jsonl.xz": (all_documents, lambda: bomb(lzma, honest), grows),
        "qrels.bz2": (
            qrels,
            lambda: bomb(bz2, b"1 0 a 1\n", b"#" * 999 + b"\n" + (b" " * 999 + b"\n") * 999),
            grows,
        ),
        "skipped.tar.bz2": (documents, lambda: bomb(bz2, header(1 << 33)), grows),
        "nested.tar": (all_documents, lambda: tar_of({"a.jsonl.bz2": bomb(bz2)}), grows),
        "many.tar.bz2": (documents, lambda: bomb(bz2, b"", header(0, tarfile.DIRTYPE) * 2048), grows),
        "header.tgz": (documents, lambda: bomb(gzip, header(1 << 33, tarfile.XHDTYPE)), "a header in it"),
        "lie.tar": (documents, lambda: header(1 << 60, name=".hidden") + bytes(1024), "cut off"),
        "chain.tar": (documents, lambda: header(0, tarfile.GNUTYPE_LONGNAME) * 2000, "a damaged one"),
        "endless.jsonl": (all_documents, endless(b"{"), unending),
        "endless.csv": (all_documents, endless(b"text\n"), unending),
        "endless.xml": (all_documents, endless(b"<DOC>"), unending),
        "endless.txt": (documents, endless(b""), "longer than 20,000,000 characters"),
        "endless.topics": (topics, endless(b"1\t"), "longer than 20,000,000 characters"),
        "endless.qrels": (qrels, endless(b"1 0 "), "longer than 100,000 characters"),
        "endless.run": (run, endless(b"1 Q0 "), "longer than 100,000 characters"),
        "endless.conllu": (lemmas, endless(b""), "longer than 100,000 characters"),
        "endless.synonyms": (synonyms, endless(b""), "1,000,000 characters"),
        "cells.csv": (documents, lambda: b"id,text\n" + b"ab," * 6_000_000, "1,000,000 separators"),
        "quotes.csv": (all_documents, lambda: b"id,text\n" + b'x","y\n' * 30_000, "too many quotes"),
        "large.run": (run, oversized, "more than 512 MB"),
        "laughs.xml": (wordnets, lambda: wordnet(LAUGHS, "&e10;"), "not well-formed"),
        "external.xml": (
            wordnets,
            lambda: wordnet('<!ENTITY e SYSTEM "laughs.xml">', "&e;"),
            "not well-formed",
        ),
        "long.query": (query, lambda: b"a " * 5_000_000, "10,000 characters"),
        "deep.query": (query, lambda: b"(" * 10_000, "32 deep"),
        "prefixes.query": (query, lambda: b"a* " * 3000, "100 phrases and prefixes"),
        "wide.query": (query, lambda: b"a*", "may match 200,000 words"),
        "far.query": (lambda path: query(path, offset=10**12), lambda: b"a1", "first 100,000 hits"),
    }


if __name__ == "__main__":
    os.chdir(sys.argv[1])
    collection()
    held = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (held + MORE_MEMORY,) * 2)
    for name, (read, make, _) in cases().items():
        path = Path(name)
        make(path) if make.__code__.co_argcount else path.write_bytes(make())
        signal.setitimer(signal.ITIMER_PROF, PROCESSOR_SECONDS)  # Its signal ends the process.
        try:
            read(path)
        except InputError as refusal:
            print(json.dumps([name, str(refusal)]), flush=True)
