PYTHON ?= python3
BIN := .venv/bin

# The pinned numpy has no wheel for Python 3.15, which therefore gets the newest versions.
PINS = $(shell $(BIN)/python -c 'import sys; sys.version_info < (3, 15) and print("-c constraints.txt")')

# The tests' install compiles nothing ahead, since most of it is never imported.
unexport PYTHONDONTWRITEBYTECODE

# The tests expect the CPU's float32, so any GPU is hidden from them. `make gpu` has those for CUDA.
PYTEST := CUDA_VISIBLE_DEVICES= OMP_NUM_THREADS=1 $(BIN)/pytest -n auto --maxprocesses 4

# The tests that need a real model, a browser, R, LaTeX or a Ray cluster.
HEAVY_TESTS := \
	tests/api/test_page_in_a_browser.py \
	tests/human_study/live/test_in_browsers.py \
	tests/human_study/test_browser.py \
	tests/interp \
	tests/models/test_entailment.py \
	tests/models/test_local.py \
	tests/models/test_local_batches.py \
	tests/models/test_local_groups.py \
	tests/models/test_local_int8.py \
	tests/models/test_local_loading.py \
	tests/models/test_local_thinking.py \
	tests/models/test_ray.py \
	tests/report/test_latex.py \
	tests/report/test_r_script.py \
	tests/report/test_transcripts_in_a_browser.py \
	tests/test_docs_with_a_model.py

.PHONY: demo test quick gpu lint manual catalogue

# Is a small model a fair judge of two answers? It replies with one letter, so 8 tokens are enough.
demo: .venv/.local
	$(BIN)/biaslab run judge-position judge-verbosity -m hf:HuggingFaceTB/SmolLM2-1.7B-Instruct \
		--n 20 --set sampling.max_tokens=8 --db demo.db
	@$(BIN)/biaslab report demo.db --html demo.html > /dev/null
	@echo "Open demo.html in a browser for the figures, the transcripts and the methods."

# Each file stays with one worker, so that its model is loaded once.
test: .venv/.dev
	$(PYTEST) --dist loadfile

quick: .venv/.dev
	$(PYTEST) --dist worksteal $(addprefix --ignore=,$(HEAVY_TESTS))

gpu: .venv/.dev
	$(BIN)/pytest tests/interp tests/models/test_local.py -k "cuda or gpu"

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

manual: .venv/.dev
	NO_MKDOCS_2_WARNING=1 $(BIN)/mkdocs build --strict

catalogue: .venv/.dev
	$(BIN)/python -m scripts.catalogue

$(BIN)/pip:
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "biaslab needs Python 3.11 or newer: make PYTHON=python3.11 ...")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet 'pip>=26'  # installs the rest in half the time of an old one

.venv/.local: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet $(PINS) -e '.[local]'
	touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile $(PINS) -e '.[local,dev]'
	touch $@ .venv/.local
