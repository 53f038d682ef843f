# Each target builds the environment in .venv/ if it has to; none needs it activated.
#
#   ROUTE=conda     build it from environment.yml, with a JDK (the default if CONDA is found)
#   ROUTE=venv      build it with venv and pip
#   ENCODER=1       add PyTorch and sentence-transformers to it, where they then stay
#   NOTEBOOKS="1 6" reproduce or publish only these
#   LAB_OPTIONS=... passed to JupyterLab
#   BENCH_OPTIONS=--save  also rewrite docs/speed.md

CONDA ?= $(shell command -v micromamba || command -v mamba || command -v conda)
PYTHON ?= python3

# Relative paths, because make cannot carry the spaces that an absolute one may have.
MODULE := PATH="$$PWD/.venv/bin:$$PATH" .venv/bin/python -m
# It marks .venv/ as make's own, and is empty until the build is finished.
STAMP := .venv/built-from
# Conda wants no folder to be there yet, so while it works the mark lies outside.
CONDA_AT_WORK := .venv-being-built
# The folder counts because an environment that was moved or copied points at the old one.
INPUTS := { pwd -P; cksum pyproject.toml environment.yml; }
# An environment that exists keeps its route unless another is asked for.
BUILT_ROUTE := $(shell head -n 1 $(STAMP) 2>/dev/null)
CHOSEN_ROUTE := $(or $(ROUTE),$(if $(CONDA),$(or $(BUILT_ROUTE),conda),venv))
CURRENT := $(shell $(INPUTS) | { echo $(or $(ROUTE),$(BUILT_ROUTE)); cat; } \
	| cmp -s - $(STAMP) && test -x .venv/bin/python && echo yes)
# The stamp stays, in case this is interrupted. Of a link, only the link goes.
EMPTY_ENVIRONMENT := { test ! -L .venv || rm .venv; } && mkdir -p .venv && : > $(STAMP) \
	&& rm -f $(CONDA_AT_WORK) \
	&& find .venv -mindepth 1 -maxdepth 1 ! -path $(STAMP) -exec rm -rf {} +

ifneq ($(filter-out conda venv,$(ROUTE)),)
$(error ROUTE must be conda or venv, not "$(ROUTE)")
endif

.PHONY: help reproduce test lab publish handout site bench environment build-conda build-venv \
	encoder-conda encoder-venv own-environment

help:
	@echo "make reproduce  run the notebooks into runs/ and print the results beside the paper's"
	@echo "make lab        open the first notebook in JupyterLab"
	@echo "make test       lint, check types and run the tests"
	@echo "make handout    write the students' notebooks to handout/"
	@echo "make site       build the course and the manual as a static site in site/html/"
	@echo "make publish    run the full protocol and rewrite the committed results"
	@echo "make bench      measure speed and memory"

reproduce: environment
	@$(MODULE) sentweight run $(NOTEBOOKS)

test: environment
	$(MODULE) ruff check .
	$(MODULE) ruff format --check .
	$(MODULE) mypy
	$(MODULE) pytest --numprocesses 2 --dist worksteal -rfEs

# The variable puts this environment's kernel before any other called python3.
lab: environment
	@JUPYTER_PREFER_ENV_PATH=1 $(MODULE) jupyterlab --ServerApp.root_dir=. $(LAB_OPTIONS) notebooks/01_corpora.ipynb

publish: environment
	@$(MODULE) tools.publish $(NOTEBOOKS)

handout: environment
	@$(MODULE) tools.handout

# From nothing, because Sphinx checks the links only of the pages that it reads again.
site: environment
	@rm -rf site/html site/doctrees
	@$(MODULE) sphinx -M html . site --conf-dir tools/site --fail-on-warning --quiet
	@echo "Open site/html/index.html"

# A miss in one table does not hold back the others.
bench: environment
	@missed=0; for table in large reproduce speed; do \
		PATH="$$PWD/.venv/bin:$$PATH" .venv/bin/python benchmarks/$$table.py $(BENCH_OPTIONS) || missed=1; \
	done; exit $$missed

# The stamp is filled last, so an interrupted build is started again.
environment: $(if $(CURRENT),,build-$(CHOSEN_ROUTE))
	@$(if $(CURRENT),:,{ echo $(CHOSEN_ROUTE); $(INPUTS); } > $(STAMP))
	@$(if $(filter-out 0,$(ENCODER)),test -e .venv/has-encoder || $(MAKE) encoder-$(CHOSEN_ROUTE),:)

# Conda's mark outlasts a killed build, but cannot stand for a venv that someone made since.
own-environment:
	@test -e $(STAMP) || test -z "$$(ls -A .venv/ 2>/dev/null || ls -d .venv 2>/dev/null)" \
		|| { test -e $(CONDA_AT_WORK) && test ! -e .venv/pyvenv.cfg; } || { \
		echo "make did not build .venv, and leaves it alone. Move or delete it, and try again." >&2; \
		exit 1; }

encoder-conda: own-environment
	CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$(CONDA)" install --prefix "$$PWD/.venv" \
		--override-channels --channel conda-forge pytorch-cpu "sentence-transformers>=5"
	touch .venv/has-encoder

# On Linux, PyPI's PyTorch brings gigabytes of CUDA, so its makers' CPU build is tried first.
encoder-venv: own-environment
	-[ "$$(uname)" != Linux ] || $(MODULE) pip install --disable-pip-version-check --retries 1 \
		--index-url https://download.pytorch.org/whl/cpu torch
	$(MODULE) pip install --disable-pip-version-check --editable ".[encoder]"
	touch .venv/has-encoder

build-conda: own-environment
	$(if $(CONDA),,$(error ROUTE=conda needs micromamba, mamba or conda on PATH))
	$(EMPTY_ENVIRONMENT)
	touch $(CONDA_AT_WORK)
	rm -rf .venv
	trap 'test ! -d .venv || touch $(STAMP); rm $(CONDA_AT_WORK)' EXIT; trap 'exit 1' HUP INT TERM; \
	CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true PYTHONNOUSERSITE=1 \
		"$(CONDA)" env create --prefix "$$PWD/.venv" --file environment.yml

build-venv: own-environment
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11, 4))' || { \
		echo "Python 3.11.4 or newer is needed. Name one: make PYTHON=python3.12 ..."; exit 1; }
	$(EMPTY_ENVIRONMENT)
	$(PYTHON) -m venv .venv
	$(MODULE) pip install --disable-pip-version-check --editable ".[notebooks,konlpy,kiwi,dask,site,test]"
