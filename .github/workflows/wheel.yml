name: Wheel

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  wheel:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - name: Build the wheel for every GPU
        run: Utilities/wheel
      # The runners have no GPU, no reference data and no compiled plugin, so those tests skip.
      - name: Test it in plain Python and in two ParaViews
        run: env -u CI Utilities/test-wheel
      - name: Build the manual
        run: .tools/python/bin/mkdocs build
      - uses: actions/upload-artifact@v4
        with:
          name: wheel
          path: dist/*.whl
      - uses: actions/upload-artifact@v4
        with:
          name: manual
          path: build-site
