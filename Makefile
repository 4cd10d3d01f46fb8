PYTHON ?= python3
BIN := .venv/bin
TEMPLATES = $(shell find templates -name '*.html')
NODE_BIN := node_modules/.bin
SCRIPTS = $$($(NODE_BIN)/tsc --listFilesOnly | grep -v /node_modules/ | sed 's|^$(CURDIR)/||')
PARALLEL := $(BIN)/pytest --numprocesses auto --maxprocesses 4
# Whole files, for suites whose modules each start servers of their own.
PYTEST := $(PARALLEL) --dist loadfile --no-loadscope-reorder
MAIN_SUITE := --ignore tests/operations --ignore tests/browser --ignore tests/engines
# The tests start dozens of processes, which should not each compile the site anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run setup test test-slow test-browser test-engines test-operations test-postgresql test-package lint lint-scripts format messages artwork lock

run: setup  ## Serve the site. Pass options as ARGS="--port 8080".
	$(BIN)/python manage.py serve $(ARGS)

setup: .venv/.site  ## Install what the site needs.

test: .venv/.dev  ## Run the tests. Pass pytest's options as ARGS.
	$(PARALLEL) --dist worksteal $(MAIN_SUITE) -m "not slow" $(ARGS)

test-slow: .venv/.dev  ## The sweeps, long runs and second journeys that `make test` leaves out.
	$(PARALLEL) --dist worksteal $(MAIN_SUITE) -m slow $(ARGS)

test-browser: .venv/.dev  ## The finer points of pages, and every one in every size and theme.
	$(PYTEST) tests/browser $(ARGS)

test-engines: .venv/.dev  ## Play a deal in Firefox, in Firefox 115 and in WebKit.
	$(BIN)/pytest tests/engines $(ARGS)

test-operations: .venv/.dev  ## Run whole sites as operators do: clusters, outages, backups and nginx.
	$(PYTEST) tests/operations $(ARGS)

test-postgresql: .venv/.dev  ## Repeat the tests that use the database, on PostgreSQL and Redis.
	TEST_STACK=postgresql $(PYTEST) --ignore tests/browser --ignore tests/engines $(ARGS)

test-package: .venv/.dev  ## Install the wheel and the last commit in new venvs, and run deploy/'s scripts.
	$(BIN)/pytest tests/package $(ARGS)

lint: .venv/.dev lint-scripts  ## Check style, types and the direction of imports.
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	@$(BIN)/djade --check $(TEMPLATES)
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

lint-scripts: node_modules/.package-lock.json  ## Check the scripts that tsconfig.json does not exempt. Needs npm.
	$(NODE_BIN)/tsc
	$(NODE_BIN)/biome check --error-on-warnings $(SCRIPTS)

format: .venv/.dev node_modules/.package-lock.json
	-@$(NODE_BIN)/biome check --write $(SCRIPTS)
	$(BIN)/ruff check --fix --exit-zero --quiet
	$(BIN)/ruff format
	-@$(BIN)/djade $(TEMPLATES)

messages: .venv/.dev  ## Update and compile the translations. Needs gettext.
	$(BIN)/django-admin makemessages -l lv -l ru -i build -i node_modules -i tests --no-location --no-obsolete --no-wrap
	perl -ni -e 'print unless /^"POT-Creation-Date/' locale/*/LC_MESSAGES/django.po
	$(BIN)/django-admin compilemessages -i .venv -i node_modules

LOCK := uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml
artwork: .venv/.dev  ## Redraw the pieces of the links' pictures from the SVG files. Needs Chromium.
	$(BIN)/python manage.py shell --no-imports --command 'from tools.artwork import main; main()'

lock:  ## Pin the dependencies in pyproject.toml. Needs uv.
	$(LOCK) --output-file requirements/site.txt
	$(LOCK) --group dev --constraints requirements/site.txt --output-file requirements/dev.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Zole needs Python 3.11 or newer.")'
	$(PYTHON) -m venv .venv

.venv/.%: requirements/%.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --requirement $<
	@touch $@

node_modules/.package-lock.json: package-lock.json
	@command -v npm >/dev/null || { echo "Checking the scripts needs Node.js 18 or newer, with npm."; exit 1; }
	npm ci --ignore-scripts --no-audit --no-fund --loglevel error
