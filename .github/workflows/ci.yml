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
  tests:
    name: ${{ matrix.target }} (Python ${{ matrix.python }})
    runs-on: ubuntu-latest
    # In a container the steps run as root. Hermes's scanner warns of a plugin with any file that asks to become root.
    container: python:${{ matrix.python }}-bookworm
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - {target: lint coverage, python: "3.11"}
          - {target: test-all, python: "3.12"}
          - {target: test-all, python: "3.13"}
          - {target: test-postgres, python: "3.13"}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: |
          git config --global --add safe.directory "$PWD"
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends chromium pgbouncer postgresql
      - run: make ${{ matrix.target }}
        env: {REQUIRE_CHROMIUM: "1", REQUIRE_POSTGRES: "1"}

  # The tests need Hermes 0.19, which does not run on Python 3.14, and they are written for Linux.
  demo:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 10
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: make demo
