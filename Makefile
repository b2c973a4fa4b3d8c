PYTHON ?= python3
DATA ?= ../shared
BIN := .venv/bin

.PHONY: run test test-slow lint bench models deploy-check soak

run: .venv/installed
	$(BIN)/brushprint serve

test: .venv/installed-dev
	$(BIN)/pytest

test-slow: .venv/installed-bench
	$(BIN)/pytest -m slow

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --editable .
	touch $@

.venv/installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --editable '.[$*]'
	touch $@
