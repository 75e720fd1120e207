name: Test

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - run: npm test
        timeout-minutes: 15

      # Only this step gets the keys. A pull request from a fork gets none, and skips it.
      - name: Live evals
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          OPENAI_BASE_URL: ${{ vars.OPENAI_BASE_URL }}
          MODEL: ${{ vars.EVAL_MODEL || (secrets.OPENAI_API_KEY != '' && 'openai:gpt-4.1' || 'anthropic:claude-sonnet-4-5') }}
          GRADER: ${{ vars.EVAL_GRADER }}
        run: |
          if [ -z "$OPENAI_API_KEY$ANTHROPIC_API_KEY" ]; then
            echo "::notice::No model key is set, so the live evals were skipped."
          else
            node dist/foyer.js eval --model "$MODEL" --grader "${GRADER:-$MODEL}"
          fi
