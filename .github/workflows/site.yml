# Builds the app as a static site, and publishes it with GitHub Pages (docs/site.md).
name: site

on:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: site

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - name: Install the tools
        run: |
          rustup default stable
          rustup target add wasm32-unknown-unknown
          npm --prefix tests/interop/clients install --ignore-scripts --omit optional --no-audit --no-fund
      - run: cargo site
      - name: Play and review with it
        working-directory: tests/interop/clients
        env:
          TENGEN_SITE: ${{ github.workspace }}/target/site
        run: node --test app/play.test.js app/review.test.js
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/site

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
