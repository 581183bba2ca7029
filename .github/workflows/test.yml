name: Test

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
  test:
    runs-on: ubuntu-latest
    # The tests and linters are known to pass with Debian 12's versions of PoCL, Oclgrind and Clang.
    container: debian:12
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update -qq && apt-get install -y -qq bzip2 ca-certificates
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: ci/toolchain.sh /opt/toolchain && echo /opt/toolchain/bin >>"$GITHUB_PATH"
      - run: ci/test.sh
