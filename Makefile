PYTHON ?= python3
BIN := .venv/bin
ONTOLOAD := $(BIN)/ontoload
BIOME := npx --yes @biomejs/biome@2.6.12

# With this set, each worker would compile pytest anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo workbench test lint bench

demo: .venv/.run
	$(ONTOLOAD) load examples/hotels --ontology hotels --schema hotels --db demo.db
	$(ONTOLOAD) query --db demo.db - < sql/examples/hotels_by_city.sql

workbench: .venv/.workbench
	$(ONTOLOAD) workbench examples/hotels --ontology hotels --schema hotels --rules build/demo-rules --db demo.db $(ARGS)

test: .venv/.test
	$(BIN)/pytest -n auto --dist worksteal

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIOME) ci --error-on-warnings

bench: .venv/.bench
	$(BIN)/python -m benchmarks $(ARGS)

# The pip that comes with Python 3.11 takes twice as long.
$(BIN)/python:
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-compile pip==26.3.1

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/.workbench: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[workbench]'
	touch $@ .venv/.run

# The tests import a small part of all this, and compile that themselves.
.venv/.test: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --no-compile --constraint constraints.txt --editable '.[test]'
	touch $@ .venv/.run .venv/.workbench

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@ .venv/.run .venv/.workbench .venv/.test

.venv/.bench: .venv/.dev
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[bench]'
	touch $@
