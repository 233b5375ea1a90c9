# Started by hand. With changesets pending, it opens a pull request that sets the versions and changelogs.
# Once that has merged, a second run publishes, as each package's trusted publisher on npm.
name: Release

on: workflow_dispatch

concurrency: release

permissions:
  contents: read

jobs:
  check:
    if: github.ref == 'refs/heads/main'
    uses: ./.github/workflows/ci.yml

  release:
    needs: check
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pull-requests: write
      id-token: write
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v7
        with:
          # Its npm is new enough for trusted publishing.
          node-version: 24
          package-manager-cache: false
      - run: |
          git config user.name 'github-actions[bot]'
          git config user.email 'github-actions[bot]@users.noreply.github.com'

      - name: Open the pull request
        id: version
        if: hashFiles('.changeset/*.md') != ''
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git switch --create "release-$GITHUB_RUN_NUMBER"
          npm run changeset -- version
          git add --all
          git commit --message 'Set the versions and changelogs'
          git push origin HEAD
          gh pr create --fill --head "release-$GITHUB_RUN_NUMBER"

      - name: Publish
        if: steps.version.outcome == 'skipped'
        run: |
          # npm holds each package's provenance against this field.
          for folder in packages/*; do
            (cd "$folder" && npm pkg set repository.type=git repository.directory="$folder" \
              repository.url="git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git")
          done
          npm run release
          git push origin --tags
