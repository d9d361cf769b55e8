name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { system: linux, runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { system: windows, runner: ubuntu-24.04, target: x86_64-pc-windows-gnu }
          - { system: macos, runner: macos-15, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - name: Install Rust
        run: |
          rustup toolchain install stable --target ${{ matrix.target }}
          rustup default stable
      - name: Check that the tag names this version
        run: test "$GITHUB_REF_NAME" = "v$(cargo pkgid | sed 's/.*[#@]//')"
      - if: matrix.system == 'linux'
        uses: mamba-org/setup-micromamba@v3
      - run: make dist-${{ matrix.system }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: target/dist/
          if-no-files-found: error

  npm:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - name: Install Rust
        run: |
          rustup toolchain install stable
          rustup default stable
      - run: make npm
      - name: Install the package, and play a move
        run: |
          cd "$RUNNER_TEMP"
          npm install "$GITHUB_WORKSPACE"/target/dist/*.tgz
          npx --no tessera "go depth 12" | grep '^bestmove [a-h]'
      - uses: actions/upload-artifact@v7
        with:
          name: npm
          path: target/dist/
          if-no-files-found: error

  wheel:
    strategy:
      matrix:
        runner: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install Rust
        run: |
          rustup toolchain install stable
          rustup default stable
      - run: bash release/wheel.sh
      - name: Install the wheel, and play a move
        run: |
          python -m pip install target/dist/*.whl
          tessera "go depth 12" | grep '^bestmove [a-h]'
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.runner }}
          path: target/dist/
          if-no-files-found: error

  publish:
    needs: [build, npm, wheel]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes tessera[-_]*
