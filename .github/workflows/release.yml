# Started by hand. With changesets pending, it opens a pull request that sets the versions and changelogs.
# Once that has merged, a second run publishes. It needs the secret NPM_TOKEN.
name: Release

on: workflow_dispatch

concurrency: release

permissions:
  contents: write
  pull-requests: write

jobs:
  release:
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: bash .ci/run
      - uses: changesets/action@v1
        with:
          version: npm run changeset -- version
          publish: npm run changeset -- publish
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
