PYTHON ?= python$(shell cat .python-version)
DATA ?= ../shared
BIN := .venv/bin

.PHONY: run test test-slow test-firefox lint bench soak check-deployment van-gogh painters styles

run: .venv/installed
	$(BIN)/brushprint serve

test: .venv/installed-dev
	$(BIN)/pytest

# Minutes each, and one needs PyTorch. The deployment checks have their own target.
test-slow: .venv/installed-bench
	$(BIN)/pytest -m slow --ignore tests/deployment

test-firefox: .venv/installed-dev
	$(BIN)/pytest -m slow -k firefox tests/service/page

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

bench: .venv/installed-bench
	$(BIN)/python -m benchmarks $(PARTS)

soak: .venv/installed-dev
	$(BIN)/python -m scripts.soak $(DATA)/paintings/van-gogh $(DATA)/originals

check-deployment: .venv/installed-dev
	scripts/check_deployment.sh

van-gogh: .venv/installed
	$(BIN)/python -m model_training.fusion.van_gogh $(DATA)

painters: .venv/installed
	$(BIN)/python -m model_training.painters.built_in $(DATA)

styles: .venv/installed
	$(BIN)/python -m model_training.style.built_in $(DATA)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@
