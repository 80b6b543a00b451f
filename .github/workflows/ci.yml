name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  linux:
    name: Check and test on Linux
    runs-on: ubuntu-latest
    timeout-minutes: 45
    container:
      # Debian packages Chromium, and the tests make a network namespace.
      image: node:22-bookworm
      options: --privileged --init
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - run: .ci/run
      - name: Check that it compiles
        run: deno task compile && dist/compiled/yardsort --version
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: screenshots
          path: .artifacts/**/*.png
          include-hidden-files: true

  others:
    name: Check and test on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - run: deno task check
      - run: deno task test
      - name: Check that it compiles
        run: deno task compile && dist/compiled/yardsort --version
