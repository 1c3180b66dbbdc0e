name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  make:
    name: ${{ matrix.target }} (${{ matrix.os }}, Python ${{ matrix.python }})
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - {target: lint, os: ubuntu-latest, python: "3.11"}
          - {target: coverage, os: ubuntu-latest, python: "3.11"}
          - {target: test test-slow, os: ubuntu-latest, python: "3.12"}
          - {target: test test-slow, os: ubuntu-latest, python: "3.13"}
          # The tests need Hermes 0.19, which does not run on Python 3.14, and they are written for Linux.
          - {target: demo, os: ubuntu-latest, python: "3.14"}
          - {target: demo, os: macos-latest, python: "3.14"}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: pyproject.toml
      - run: make ${{ matrix.target }}
