import re
import shutil
import subprocess

import pytest

from app.formats.latex import as_latex
from app.formats.printing import Figure, Table

TITLE = "İşsizliğin nedenleri & sonuçları [1990_2000] hakkında yazılmış olan bütün haberler"
LARGE = Table(
    "large",
    "Topics",
    ["#", "Topic", *(f"prefix{length} MAP" for length in range(14))],
    [[f"t{row}", TITLE, *(Figure(row + column / 100, ".2f") for column in range(14))] for row in range(400)],
    text_columns=2,
)


def test_a_large_table_is_cut_without_losing_a_figure():
    latex = as_latex(LARGE)
    assert sorted(re.findall(r"\d+\.\d\d", latex)) == sorted(
        str(one) for row in LARGE.rows for one in row[2:]
    )
    assert (latex.count("t399 &"), latex.count(r"\caption{Topics.}")) == (2, 1)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
@pytest.mark.parametrize("columns", ["onecolumn", "twocolumn"])
def test_a_large_table_fits_the_page(tmp_path, columns):
    start = rf"\documentclass[{columns}]{{article}}\usepackage{{booktabs,graphicx}}\begin{{document}}"
    (tmp_path / "paper.tex").write_text(start + as_latex(LARGE) + r"\end{document}", "utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "paper.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
    assert not re.search(rb"Overfull|too large", log)
