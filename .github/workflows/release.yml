name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  package:
    name: Package on ${{ matrix.os }}
    needs: test
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-latest
            image: node:22-bookworm
          - os: ubuntu-24.04-arm
            image: node:22-bookworm
          - os: macos-latest
          - os: windows-latest
    container:
      # With no image, the job runs on the machine itself.
      image: ${{ matrix.image || '' }}
      options: --privileged --init
    defaults:
      run:
        shell: bash
    env:
      MACOS_SIGNING_IDENTITY: ${{ secrets.MACOS_SIGNING_IDENTITY }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - name: Check that the tag is the version
        run: test "v$(deno eval -p 'JSON.parse(Deno.readTextFileSync("deno.json")).version')" = "$GITHUB_REF_NAME"
      - if: runner.os == 'macOS' && env.MACOS_SIGNING_IDENTITY != ''
        uses: apple-actions/import-codesign-certs@v5
        with:
          p12-file-base64: ${{ secrets.MACOS_CERTIFICATE }}
          p12-password: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
      - name: Package, as one executable
        env:
          YARDSORT_SIGNING_KEY: ${{ secrets.YARDSORT_SIGNING_KEY }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_PASSWORD: ${{ secrets.APPLE_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
        run: deno task package --executable --out .artifacts/packages
      - name: Run the scenarios against the executable in the archive
        run: |
          tar -xzf .artifacts/packages/*.tar.gz -C .artifacts
          TEST_EXECUTABLE=.artifacts/yardsort/yardsort deno task test tests
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.os }}
          path: .artifacts/packages/
          include-hidden-files: true

  publish:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: packages-*
          merge-multiple: true
          path: packages
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" packages/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
