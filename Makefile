PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint

demo: $(VENV)/.demo
	@$(BIN)/bulkhead demo

test: $(VENV)/.test
	$(BIN)/pytest -q -n auto --dist loadgroup

# mypy and the import check need the checkout under the package's name, whatever its folder is called.
lint: $(VENV)/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@named=$$(mktemp -d) && trap 'rm -r "$$named"' EXIT && mkdir "$$named/hermes_bulkhead" && \
	cp -R __init__.py cli.py py.typed scopes store promotion router "$$named/hermes_bulkhead" && \
	bin=$$(cd "$(BIN)" && pwd) && top=$$(pwd) && cd "$$named" && \
	"$$bin/mypy" --config-file "$$top/pyproject.toml" --cache-dir "$$top/.mypy_cache" hermes_bulkhead && \
	"$$bin/lint-imports" --config "$$top/pyproject.toml" --no-cache

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.demo: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e .
	@touch $@

$(VENV)/.test: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e '.[test,lint]'
	@touch $(VENV)/.demo $@
