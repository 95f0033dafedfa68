"""A small database of the current format, and its backup. `python -m tests.store.sample` makes both anew."""

import datetime
import lzma
import tempfile
from pathlib import Path

from app.accounts.credentials import check_password, create_token
from app.backups.copying import back_up
from app.evaluation.experiment import Design
from app.formats.document import Document
from app.formats.files import Upload
from app.index.catalog import Catalog
from app.index.checking import check_collection
from app.index.writer import open_writer
from app.reports import experiments
from app.search.settings import change_search_settings
from app.settings import Settings
from app.store import tables
from app.study import judging
from app.study.freezing import freeze
from app.study.history import read_history
from app.study.qrels import combined_qrels, import_qrels
from app.study.settings import change_settings, read_settings
from app.study.study import Study
from app.study.uploaded_runs import add_run, list_runs
from tests.support import PASSWORD, add, found, new_study, new_user

DATABASE = Path(__file__).with_name(f"schema-{tables.REVISION}.db.xz")
BACKUP = Path(__file__).with_name(f"schema-{tables.REVISION}.backup")

DAY = datetime.date(2007, 8, 20)
DOCUMENTS = [
    Document("a", "Kediler", "Kara kediler çatıda uyudu.", "https://example.org/a", DAY, "yaşam"),
    Document("b", "Işık", "Kedi ışığı kovaladı.\nKöpek havladı."),
    Document("c", "Köpekler", "Köpekler bahçede kara toprağı kazdı."),
    Document("d", "", "Kedisi pencereden baktı."),
]


def fill(catalog, folder):
    (table := folder / "table.tsv").write_text("form\tlemma\nkediler\tpisi\nkedisi\tpisi\n", "utf-8")
    user = new_user(catalog, "Işıl")
    create_token(catalog.database, user, "betik", False, None)
    normalizers = ["none", "prefix4", "successor", f"table:file={table}"]
    first = [*DOCUMENTS[:3], Document("gone", text="silinen kedi")]
    study = new_study(catalog, first, ["kedi", "köpek"], [user], normalizers=normalizers)
    change_settings(study, {"instructions": "Dikkatle okuyun."})
    judging.save(study, user, judging.Verdict("1", "b", 3, note="şüphesiz"))
    import_qrels(study, {"2": {"c": 2}}, "dosya")
    add_run(study, "other", Upload("other.run", b"1 Q0 b 1 2.5 other"))
    add(catalog, DOCUMENTS[3:], [])
    with open_writer(catalog, "c") as writer:
        writer.delete(["gone"])
    change_search_settings(catalog, catalog.snapshot("c"), synonyms="it, köpek")
    study = Study.open(catalog, "c")
    experiments.conduct_and_save(study, "İlk", Design(["none", "prefix4"], ["bm25"]))
    freeze(study, "copy")


def assert_whole(catalog):
    for name in "c", "copy":
        study = Study.open(catalog, name)
        assert check_collection(catalog, name) == []
        assert list(study.snapshot.all_documents()) == DOCUMENTS
        assert found(catalog, "kedi", name=name, normalizer="prefix4") == ["a", "b", "d"]
        assert found(catalog, '"kara kediler" date:2007 category:yaşam', name=name) == ["a"]
        assert found(catalog, "it", name=name, normalizer="none", synonyms="on") == ["b"]
        assert study.snapshot.normalizer("table").terms(["kedisi"]) == [("pisi",)]
        assert combined_qrels(study) == {"1": {"b": 3}, "2": {"c": 2}}
        assert ("Işıl", "şüphesiz") in [(one.judge, one.note) for one in read_history(study)]
        assert read_settings(study).instructions == "Dikkatle okuyun."
        assert [run.name for run in list_runs(study)] == ["other"]
    study = Study.open(catalog, "c")
    saved = experiments.load(study, 1)
    assert (saved.summary.name, len(saved.results.systems)) == ("İlk", 2)
    assert check_password(catalog.database, "ışıl", PASSWORD, "").name == "Işıl"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        made = Catalog(Settings(f"sqlite:///{scratch}/sample.db"))
        fill(made, Path(scratch))
        back_up(made.database, BACKUP, lambda: None)
        made.database.close()
        DATABASE.write_bytes(lzma.compress(Path(scratch, "sample.db").read_bytes()))
