# Not ?=, since some shells put the machine's name in HOST, which would let the network in unasked.
HOST = 127.0.0.1
PORT ?= 8000
PYTHON ?= python3
BIN := .venv/bin
FONTS := .venv/fonts
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

.PHONY: run test test-quick test-thorough test-browsers lint bench mutants models

run: .venv/has-site
	$(BIN)/ripple serve --host $(HOST) --port $(PORT)

test: .venv/has-tools
	$(MAKE) --jobs 2 lint test-quick

test-quick: .venv/has-tools
	$(PYTEST) -m 'not thorough' --hypothesis-profile quick

# Slow variants of those tests, and the property tests with all their examples.
test-thorough: .venv/has-tools
	$(PYTEST) -m 'thorough or hypothesis'

# The main paths in Firefox and WebKit. .ci/run shows how to install them.
test-browsers: .venv/has-selenium
	$(BIN)/pytest tests/other_browsers

lint: .venv/has-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint --check --quiet templates
	$(BIN)/oxlint --deny-warnings static/js

bench: .venv/has-bench
	$(BIN)/python -m tests.benchmarks $(ONLY)

# Lists the faults that no test notices, in a copy of the tree. ONLY names modules or packages: game.advice.hints
# Each is run against the tests of its own app. `.venv/bin/mutmut show NAME` shows a fault of the last one.
mutants: .venv/has-mutmut
	for name in $(or $(ONLY),solver.board solver.words $(addprefix game.,advice course moves my_data offline play review saving)); do \
		rm -rf .mutants; \
		PYTEST_ADDOPTS="-k $${name%%.*}" nice $(BIN)/mutmut run --max-children 1 "$$name.*" || exit; \
		$(BIN)/mutmut results | sed '/not checked/d'; \
	done

# Trains the networks that read pictures, on Debian. ONLY names some: lattice walls numbers owners
models: .venv/has-training
	mkdir -p $(FONTS)
	cd $(FONTS) && apt-get download $$($(CURDIR)/$(BIN)/python -m solver.training --packages) && \
		for package in *.deb; do dpkg -x "$$package" "$${package%%_*}"; done
	$(BIN)/python -m solver.training --fonts $(FONTS) $(ONLY)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/has-site: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/has-tools: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev,postgres]'
	touch $@ .venv/has-site

.venv/has-selenium: .venv/has-tools
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[browsers]'
	touch $@

.venv/has-mutmut: .venv/has-tools
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[mutation]'
	touch $@

.venv/has-bench: .venv/has-tools
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[bench]'
	touch $@

.venv/has-training: .venv/has-tools
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[training]'
	touch $@
