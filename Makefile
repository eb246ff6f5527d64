PYTHON ?= python3
BIN := .venv/bin
MANAGE := $(BIN)/python manage.py

.PHONY: install demo run test test-model lint bench messages

install: .venv/.installed

demo: install
	$(MANAGE) demo $(ARGS)

run: install
	$(MANAGE) serve $(ARGS)

test: .venv/.installed-dev
	$(BIN)/pytest --numprocesses auto --dist worksteal $(ARGS)

test-model: .venv/.installed-dev
	bash scripts/test-model

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy

bench: install
	$(MANAGE) bench $(ARGS)

# Needs GNU gettext.
messages: install
	$(MANAGE) makemessages --locale zh_Hant --add-location file --no-obsolete --ignore tests --ignore prompts
	$(MANAGE) compilemessages --ignore .venv

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("MarketDaily needs Python 3.11 or later." if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/.installed: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --requirement requirements.txt
	@touch $@

.venv/.installed-dev: requirements-dev.txt .venv/.installed
	$(BIN)/python -m pip install --quiet --requirement requirements-dev.txt
	@touch $@
