# `make` builds this in .venv/. By hand: conda env create --file environment.yml
name: sentweight
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - openjdk>=17,<22 # for KoNLPy's taggers
  - jupyterlab>=4
  - matplotlib-base>=3.9
  - nltk>=3.9.1
  - numba>=0.61
  - numpy>=2
  - pandas>=2.2.2
  - papermill>=2.6
  - scikit-learn>=1.6
  - scipy>=1.13
  - seaborn-base>=0.13.2
  - pip
  - pip:
      # KoNLPy is not on conda-forge. pyproject.toml lists the rest.
      - konlpy>=0.6
      - --editable .[notebooks,konlpy,kiwi,dask,site,test]
