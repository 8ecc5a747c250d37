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
        command: [ci, cross, package]
    name: ${{ matrix.command }}
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          # cargo-semver-checks compares with the released commit.
          fetch-depth: 0
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      - if: matrix.command == 'cross'
        run: rustup target add x86_64-pc-windows-msvc aarch64-apple-darwin
      - if: matrix.command == 'ci'
        uses: taiki-e/install-action@v2
        with:
          tool: cargo-semver-checks
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.command }}
      - run: cargo xtask ${{ matrix.command }}
