# For conda and Binder. tests/test_packaging.py holds this list in step with pyproject.toml.
name: least-squares
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12  # Binder reads only this form of the version
  - anywidget>=0.9.18
  - chardet>=7.4.3
  - ipykernel>=7.4  # or Binder keeps the 7.0.1 of its base image, which can hang
  - ipywidgets>=8.1.5
  - jupyterlab>=4.4
  - matplotlib-base>=3.9  # matplotlib without Qt
  - numpy>=2.0
  - openpyxl>=3.1.5
  - pandas>=2.2.3
  - pip
  - pip:
      - -e .
