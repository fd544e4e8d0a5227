name: Tests

on:
  pull_request:
  workflow_call: # publish.yml runs this for every push to main
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    container:
      image: python:3.11-bookworm # .ci/run installs the browsers by Debian's names
      options: --init --shm-size=2g # ended kernels must be reaped, and browsers need more than 64 MB
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: .ci/run
