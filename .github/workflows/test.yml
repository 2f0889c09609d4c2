name: Test

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      CARGO_INCREMENTAL: 0
      # Ubuntu lets only a packaged browser use its sandbox.
      CHROMIUM: /usr/bin/google-chrome
      DEV_SUDO: "yes"
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      - uses: actions/cache@v6
        with:
          path: |
            ~/.cache/changeline
            ~/.cargo/registry
            target
          key: test-${{ hashFiles('Cargo.lock', 'scripts/tools.sh') }}
      - run: ./dev lint
      - run: CHANGELINE_PAGE=dist ./dev test
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: browser-tests
          path: target/browser-tests
