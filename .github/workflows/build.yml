name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-22.04 # the oldest, as a build runs only on its own C library or a later one
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.11"
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: alien-city-linux
          path: dist/*.tar.xz
          if-no-files-found: error

  others:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.13"
      - run: uv sync --locked --group standalone
      # These machines have no OpenGL 3.3.
      - run: uv run pytest --ignore tests/ui --ignore tests/view -k "not every_example_runs"
      - run: uv run --group standalone tools/build_standalone.py
      - run: dist/alien-city/alien-city run two-blocks --seconds 60
      - uses: actions/upload-artifact@v4
        with:
          name: alien-city-${{ matrix.os }}
          path: |
            dist/*.tar.xz
            dist/*.zip
          if-no-files-found: error
