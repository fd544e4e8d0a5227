name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

# One at a time, so that an older push cannot overwrite a newer one.
concurrency: pages

jobs:
  tests:
    uses: ./.github/workflows/tests.yml

  export:
    needs: tests
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: pip install -c binder/constraints.txt ".[site]"
      - id: pages
        uses: actions/configure-pages@v6
      - run: ambushlab export site
        env:
          AMBUSHLAB_SITE: ${{ steps.pages.outputs.base_url }} # a preview's picture needs its whole address
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: export
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
      - name: Give the address
        env:
          ADDRESS: ${{ steps.pages.outputs.page_url }}
        run: |
          cat >> "$GITHUB_STEP_SUMMARY" <<END
          Ambush Lab is at $ADDRESS

          For Share to give this address on Binder and on people's own machines too, put this line in
          \`widgets/ambushlab/settings.py\`:

              SITE = "$ADDRESS"
          END
