name: Evaluation

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # A job's condition cannot read secrets, so a job of its own looks for the key.
  key:
    runs-on: ubuntu-24.04
    outputs:
      present: ${{ steps.look.outputs.present }}
    steps:
      - id: look
        env:
          PRESENT: ${{ secrets.OPENAI_API_KEY != '' }}
        run: echo "present=$PRESENT" >>"$GITHUB_OUTPUT"

  eval:
    needs: key
    if: needs.key.outputs.present == 'true'
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: actions/setup-go@v6
        with: {go-version: 1.27.x, check-latest: true}
      - run: go build -o troupe ./cmd/troupe
      - name: Score the demo shop
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          OPENAI_BASE_URL: ${{ vars.OPENAI_BASE_URL }}
          TROUPE_MODEL: ${{ vars.TROUPE_MODEL }}
        run: |
          : "${TROUPE_MODEL:?set the repository variable TROUPE_MODEL to the model to score}"
          ./troupe eval evals/demo.yaml --private --threshold 90 --html report.html
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: {name: report, path: report.html, if-no-files-found: ignore}
