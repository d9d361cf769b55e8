# Publishes the app. It is run by hand, once the repository's Pages source is set to "GitHub Actions".
name: Pages

on: workflow_dispatch

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - name: Install Rust
        run: |
          rustup toolchain install stable --target wasm32-unknown-unknown
          rustup default stable
      - run: make app
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/app

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
