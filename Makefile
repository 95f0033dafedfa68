PYTHON ?= python3
PORT ?= 8000
# The public data that docs/development.md lists, and where benchmarks put what they make of it.
DATA ?= ../shared/data
WORK ?= build
# What `make bench` runs on: scale, or one of these.
CORPUS ?= scale
OPTIONS_real = --real
OPTIONS_small = --docs 1000
OPTIONS_other = --seed 4
OPTIONS_huge = --docs 2403640 --seed 3

BIN = .venv/bin
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

.PHONY: crashes soak fuzz-api install run test lint bench bench-crawl bench-lab bench-study quality normalizers lab pins

install: .venv/installed

run: install
	$(BIN)/bulgu demo --if-empty
	$(BIN)/bulgu serve --port $(PORT)

test: .venv/installed-test
	BULGU_TEST_DATA=$(DATA) $(BIN)/pytest --numprocesses 3

lint: .venv/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# POSTGRES=URL, of an empty database, adds its rows.
bench: .venv/installed-bench $(WORK)/$(CORPUS)/docs.jsonl
	$(BIN)/python -m benchmarks.speed $(WORK)/$(CORPUS) $(if $(POSTGRES),--postgres '$(POSTGRES)')

soak: install $(WORK)/real/docs.jsonl
	$(BIN)/python -m benchmarks.soak $(WORK)/real

fuzz-api: .venv/installed-bench
	$(BIN)/python -m benchmarks.api_fuzz

bench-crawl: .venv/installed-bench
	$(BIN)/python -m benchmarks.crawl $(DATA)/corpora/tr-42bin-haber.jsonl.xz

bench-lab: install
	$(BIN)/python -m benchmarks.lab_speed $(WORK) $(DATA)

bench-study: .venv/installed-bench $(WORK)/scale/docs.jsonl
	$(BIN)/python -m benchmarks.study $(WORK)/scale

crashes: install
	$(BIN)/python -m benchmarks.crashes

quality: install
	$(BIN)/python -m benchmarks.retrieval_sets $(DATA) $(WORK)/sets
	$(BIN)/python -m benchmarks.quality $(WORK)/sets $(DATA)
	$(BIN)/python -m benchmarks.typos $(WORK)/sets

normalizers: .venv/installed-finnish
	$(BIN)/python -m benchmarks.normalizers $(WORK) $(DATA)

lab: .venv/installed-finnish
	$(BIN)/python -m benchmarks.lab $(WORK) $(DATA)

pins: install
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Bulgu needs Python 3.11 or newer")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	$(BIN)/python -m app.search.warming
	touch $@

.venv/installed-%: .venv/installed
	$(INSTALL) '.[$*]'
	touch $@

.DELETE_ON_ERROR:
$(WORK)/%/docs.jsonl: | install
	$(BIN)/python -m benchmarks.scale_corpus $(DATA)/corpora/tr-42bin-haber.jsonl.xz $(@D) $(OPTIONS_$*)
