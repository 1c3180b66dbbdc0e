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
          - {target: coverage, os: ubuntu-latest, python: "3.11", postgres: true}
          - {target: test-all, os: ubuntu-latest, python: "3.12", postgres: true}
          - {target: test-all, os: ubuntu-latest, python: "3.13", postgres: true}
          - {target: test-postgres, os: ubuntu-latest, python: "3.13", postgres: true}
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
      - name: Install PostgreSQL and PgBouncer, and allow no test to skip them
        if: matrix.postgres
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq --no-install-recommends postgresql pgbouncer
          echo REQUIRE_POSTGRES=1 >> "$GITHUB_ENV"
      - run: make ${{ matrix.target }}
