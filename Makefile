PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
# Four workers even on two cores, since the browser's tests spend much of their time waiting.
PYTEST := $(BIN)/pytest -n 4 --dist worksteal

.PHONY: demo test test-long lint benchmarks screenshots reference

demo: $(VENV)/.run ## The whole table on simulated hardware
	$(BIN)/jumpbar demo --data demo-data $(ARGS)

test: $(VENV)/.dev ## A test that needs a missing program skips and names it
	$(PYTEST) -m 'not long' $(ARGS)

test-long: $(VENV)/.dev ## Whole games, shifts, soaks and large samples
	$(PYTEST) -m long $(ARGS)

lint: $(VENV)/.dev node_modules/.installed ## Style, types and the direction of imports
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tools.screen_types
	npm run --silent lint

benchmarks: $(VENV)/.dev ## Rerun the figures of docs/how-it-works/benchmarks.md
	$(BIN)/python -m tests.benchmarks $(ARGS)

screenshots: $(VENV)/.dev ## Regenerate docs/images
	$(BIN)/python -m tests.browser.screenshots

reference: $(VENV)/.dev ## Write docs/reference/every-setting.md from the declarations
	$(BIN)/python -m tools.settings_reference > docs/reference/every-setting.md

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[dev,pit]'
	if command -v npm >/dev/null; then $(MAKE) node_modules/.installed || true; fi
	touch $@ $(VENV)/.run

node_modules/.installed: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	touch $@
