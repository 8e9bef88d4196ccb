name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  UV_PYTHON: "3.12"
  UV_MANAGED_PYTHON: "1"

jobs:
  executable:
    strategy:
      fail-fast: false
      matrix:
        # A Linux executable needs a glibc at least as new as its builder's, so that one is old.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - name: Check, test, build and smoke-test
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Build and smoke-test
        if: runner.os != 'Linux'
        env:
          UV_NO_SYNC: "1"
        run: |
          uv venv
          uv pip install --requirements requirements.txt --editable .
          uv run tools/package.py
          uv run tools/smoke.py
      - uses: actions/upload-artifact@v4
        with:
          name: ddz-${{ runner.os }}
          path: dist/ddz-*
          if-no-files-found: error
