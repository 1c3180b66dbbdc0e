PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# The Python of the Hermes that `make test-hermes` runs in. Without it, that is the release below.
HERMES ?=
RELEASE := hermes-agent==0.19.0
# For the tests of the adapters and examples. As an extra, they would have to resolve beside every Hermes's pins.
BOTS := 'discord.py>=2.5,<3' 'pydantic-ai-slim>=2,<3' 'python-telegram-bot>=22,<23'
IN_HERMES := tests/hermes tests/router/capture/test_in_hermes.py tests/router/admin/test_setup.py tests/test_install_checks.py
PARALLEL := -q -rfEs -n auto --dist loadgroup
# The behaviour tests that have a home. Those that start a database by themselves run with the others.
BEHAVIOUR := tests/hermes tests/promotion tests/router tests/scopes tests/store tests/test_world.py
WITH_A_HOME := storage and not database and not sqlite_files
# Most modules of the dependencies are never imported, so they are compiled only when they are.
INSTALL ?= $(BIN)/pip install -q --no-compile
# The tests start many processes, and each would compile the whole package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: console coverage demo model test test-slow test-all test-postgres test-postgres-quick test-hermes lint

demo: $(VENV)/.demo
	@$(BIN)/bulkhead demo

console: $(VENV)/.server
	@$(BIN)/python examples/console.py

# Downloads the built-in embedding model, without which one test is skipped.
model: $(VENV)/.test
	$(BIN)/python -c 'from hermes_bulkhead.router.llm.local import download; download()'

test: $(VENV)/.test
	$(BIN)/pytest $(PARALLEL) -m 'not slow'

test-slow: $(VENV)/.test
	$(BIN)/pytest $(PARALLEL) -m slow

test-all: $(VENV)/.test
	$(BIN)/pytest $(PARALLEL)

test-postgres: $(VENV)/.test
	$(BIN)/pytest $(PARALLEL) --postgres -m '$(WITH_A_HOME)' $(BEHAVIOUR)

test-postgres-quick: $(VENV)/.test
	$(BIN)/pytest $(PARALLEL) --postgres -m '$(WITH_A_HOME) and first_case and not slow' $(BEHAVIOUR)

# Runs all the tests, and fails below the floor in pyproject.toml.
coverage: $(VENV)/.test
	$(BIN)/pytest $(PARALLEL) --cov

ifeq ($(HERMES),)
test-hermes: $(VENV)/.test
	$(BIN)/pytest $(PARALLEL) $(IN_HERMES)
else
# A temporary environment that sees that Hermes's packages, so that nothing is installed among them.
# The project is built before it sees them, or their setuptools would be used.
test-hermes:
	@over=$$(mktemp -d) && trap 'rm -r "$$over"' EXIT && "$(HERMES)" -m venv "$$over" && \
	"$$over/bin/pip" install -q --no-deps -e . && \
	where='import sysconfig; print(sysconfig.get_path("purelib"))' && \
	echo "import site; site.addsitedir('$$("$(HERMES)" -c "$$where")')" \
	> "$$("$$over/bin/python" -c "$$where")/hermes.pth" && \
	"$$over/bin/pip" install -q 'hermes-bulkhead[postgres,test]' psutil && "$$over/bin/pytest" $(PARALLEL) $(IN_HERMES)
endif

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
	$(INSTALL) -e .
	@touch $@

$(VENV)/.server: pyproject.toml | $(BIN)/python
	$(INSTALL) -e '.[server]'
	@touch $(VENV)/.demo $@

$(VENV)/.test: pyproject.toml Makefile | $(BIN)/python
	$(INSTALL) -e '.[meaning,postgres,server,test,test-server,lint]' '$(RELEASE)' $(BOTS)
	@touch $(VENV)/.demo $(VENV)/.server $@
