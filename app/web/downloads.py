"""Exported files as answers, for the pages and the API alike."""

from functools import partial
from pathlib import PurePath
from urllib.parse import quote

from fastapi import Response
from fastapi.responses import StreamingResponse

from app.errors import NotFoundError
from app.reports import experiments, saved
from app.reports.files import Files, encoded, experiment_files, zipped
from app.reports.lab import experiments as lab_experiments
from app.reports.lab.presentation import LabView
from app.reports.lab.report import lab_files, present
from app.reports.report import View, make_report
from app.study.files import STUDY_FILES
from app.study.study import Study

ARCHIVE = "all.zip"

_MEDIA_TYPES = {
    ".csv": "text/csv",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".md": "text/markdown",
}


def study_file(study: Study, name: str) -> Response:
    return _download({one: partial(make, study) for one, make in STUDY_FILES.items()}, name, study.name)


def experiment_file(study: Study, number: int, view: View, lab_view: LabView, name: str) -> Response:
    if saved.find(study, number).basis.kind == "search":
        experiment = experiments.load(study, number)
        files = experiment_files(experiment, make_report(experiment, view))
    else:
        files = lab_files(present(lab_experiments.load(study, number), lab_view))
    return _download(files, name, f"{study.name}-{number}")


def _download(files: Files, name: str, prefix: str) -> Response:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(f'{prefix}-{name}', safe='')}"}
    if name == ARCHIVE:
        return StreamingResponse(zipped(files), headers=headers, media_type="application/zip")
    if name not in files:
        raise NotFoundError("there is no such file; choose from {names}", names=", ".join([ARCHIVE, *files]))
    media_type = _MEDIA_TYPES.get(PurePath(name).suffix, "text/plain")
    return Response(encoded(name, files[name]()), headers=headers, media_type=media_type)
