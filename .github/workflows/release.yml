# Builds and tests the packages of every platform. For a tag, it then publishes them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    steps:
      # The snapshots have the line ends that they were committed with.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: cargo test --locked

  module:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - name: Compare the tag with the version
        if: github.ref_type == 'tag'
        run: grep -qxF "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: packages/build module {darwin,linux,win32}-{arm64,x64}
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: module
          path: dist/*.tgz
          if-no-files-found: error

  command:
    needs: module
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025, windows-11-arm]
    runs-on: ${{ matrix.runner }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.13"
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - name: Build for glibc 2.17 and later
        if: runner.os == 'Linux'
        run: |
          pip install "maturin[zig]>=1.12,<2"
          packages/build command --release --zig --compatibility manylinux2014
      - name: Build
        if: runner.os == 'macOS'
        run: packages/build command
      - name: Build with the C runtime inside
        if: runner.os == 'Windows'
        run: packages/build command
        env:
          RUSTFLAGS: -C target-feature=+crt-static
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: command-${{ matrix.runner }}
          path: |
            dist/*.whl
            dist/*.tgz
            dist/archives
          if-no-files-found: error
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: module
          path: dist
      - run: packages/test

  github:
    if: github.ref_type == 'tag'
    needs: [test, command]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes archives/*
        env:
          GH_TOKEN: ${{ github.token }}

  # Both registries must know this workflow and environment as a trusted publisher.
  pypi:
    needs: github
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          merge-multiple: true
      - run: pipx run uv publish --trusted-publishing always ./*.whl

  npm:
    needs: github
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          merge-multiple: true
      # Trusted publishing needs its npm.
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: 24
          package-manager-cache: false
      - name: Publish the binaries, and then the package that needs them
        run: |
          for package in ./mcprules-{darwin,linux,win32}-*.tgz "./mcprules-${GITHUB_REF_NAME#v}.tgz"; do
            npm publish --access public "$package"
          done
