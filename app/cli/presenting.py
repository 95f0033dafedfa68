"""The options and the output that all experiments share."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

from app.cli.output import counted, print_json, say
from app.errors import ChoiceError
from app.formats import latex, printing
from app.formats.printing import Table

if TYPE_CHECKING:
    from app.formats.topics import Topic
    from app.reports.basis import NamedQrels
    from app.reports.files import Files
    from app.study.study import Study

Topics = Annotated[Path | None, Option(metavar="FILE", help="[default: the study's topics]")]
Qrels = Annotated[Path | None, Option(metavar="FILE", help="[default: the study's judgments]")]
Save = Annotated[str | None, Option(metavar="NAME", help="Keep it among the saved experiments.")]
Format = Annotated[
    Literal["text", "csv", "latex", "markdown"], Option("--format", help="How to print the tables.")
]
Out = Annotated[
    Path | None, Option(metavar="FOLDER", help="Also write all tables, charts, runs, topics and qrels here.")
]

_PRINTERS = {
    "text": printing.as_text,
    "csv": printing.as_csv,
    "latex": latex.as_latex,
    "markdown": printing.as_markdown,
}


@dataclass(frozen=True)
class Output:
    format: str
    tables: list[str] | None
    out: Path | None
    as_json: bool

    def check(self, tables: Sequence[str]) -> None:
        """Before long work, which will make these tables."""
        if unknown := [name for name in self.tables or () if name not in tables]:
            raise ChoiceError("table", unknown[0], tables)
        if self.out:
            self.out.mkdir(parents=True, exist_ok=True)

    def export(self, remarks: Iterable[str], files: "Files") -> None:
        from app.reports.files import encoded

        for remark in remarks:
            say(remark)
        if self.out:
            self.out.mkdir(parents=True, exist_ok=True)
            for name, make in files.items():
                (self.out / name).write_bytes(encoded(name, make()))
            say(f"Wrote {counted(len(files), 'file')} to {self.out}.")

    def print(self, value: object, tables: Sequence[Table], long_ones: Sequence[str] = ()) -> None:
        """The value as JSON, or else its tables. As text, the long ones come only by name."""
        if self.as_json:
            return print_json(value)
        by_name = {table.name: table for table in tables}
        usual = [name for name in by_name if self.format != "text" or name not in long_ones]
        names = self.tables or (usual[:1] if self.format == "csv" else usual)
        for name in (name for name in names if name not in by_name):
            if name not in long_ones:
                raise ChoiceError("table", name, by_name)
            say(f"The table {name} is empty.")
        sys.stdout.write(
            "\n".join(_PRINTERS[self.format](by_name[name]) for name in names if name in by_name)
        )
        return None


def read_given(
    study: "Study", topics: Path | None, qrels: Path | None, encoding: str | None, boolean: bool = False
) -> tuple["list[Topic] | None", "NamedQrels | None"]:
    """The files that take the place of the study's own topics and judgments."""
    from app.formats.rankings import read_qrels
    from app.formats.topics import read_topics

    files = study.encoding(encoding)
    return (
        read_topics(topics, files, boolean) if topics else None,
        (qrels.name, read_qrels(qrels, files)) if qrels else None,
    )
