PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
# Many tests wait for other processes, so there are more runners than cores. The slow files come first as they stand.
PYTEST := $(BIN)/python -m pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder

.PHONY: run test test-all lint bench differential

run: .venv/.run-installed
	@exec $(BIN)/looplab serve --port $(PORT)

test: .venv/.test-installed
	$(PYTEST) -m "not thorough"

test-all: .venv/.test-installed
	$(PYTEST)

lint: .venv/.test-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/python manage.py check --fail-level WARNING
	node_modules/.bin/eslint .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.test-installed
	$(BIN)/python -m benchmarks

differential: .venv/.test-installed
	$(BIN)/python -m benchmarks.differential

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || \
		{ echo "Looplab needs Python 3.11 or later. Name one with PYTHON=/path/to/python." >&2; exit 1; }
	@$(PYTHON) -m venv .venv >/dev/null || \
		{ echo "Looplab needs Python's venv module (Debian: apt install python3-venv)." >&2; exit 1; }

.venv/.run-installed: requirements.txt pyproject.toml | $(BIN)/pip
	@echo "Installing Python packages into .venv"
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.test-installed: .venv/.run-installed
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --requirement requirements.txt
	@touch $@
