name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: "0"
  CARGO_TERM_COLOR: always

jobs:
  xtask:
    strategy:
      fail-fast: false
      matrix:
        command: [ci, package]
    name: ${{ matrix.command }}
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.command }}
      - run: cargo xtask ${{ matrix.command }}
