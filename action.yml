name: WebMCP check
description: Replays a WebMCP baseline on a site, uploads the report, and keeps one pull request comment up to date.
branding:
  icon: check-circle
  color: green

inputs:
  target:
    description: The URL, folder or HTML file to check.
    required: true
  baseline:
    description: The baseline, inside the working directory. Give it also when the config names one in another folder.
    default: ''
  allow:
    description: Which calls that no person wrote may be replayed (read, write or all). The default is the config's.
    default: ''
  against:
    description: The old build's URL. Failed journeys are replayed there, and the report shows both builds.
    default: ''
  args:
    description: More arguments for `check`, one on each line, such as `--fail-on=breaking`.
    default: ''
  working-directory:
    description: The folder of the project that has webmcp-harness installed.
    default: .
  name:
    description: Names the artifacts and the comment. Give each use in a repository its own.
    default: webmcp
  comment:
    description: Whether to comment on the pull request (true or false).
    default: 'true'
  pull-request:
    description: The number of the pull request to comment on. The default is that of the event.
    default: ${{ github.event.pull_request.number }}

outputs:
  exit-code:
    description: 0 when the check passed, 1 when it failed, and 2 when it could not run.
    value: ${{ steps.check.outputs.exit-code }}

runs:
  using: composite
  steps:
    - name: Check the tools against the baseline
      id: check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        TARGET: ${{ inputs.target }}
        BASELINE: ${{ inputs.baseline }}
        ALLOW: ${{ inputs.allow }}
        AGAINST: ${{ inputs.against }}
        ARGS: ${{ inputs.args }}
        # npx must run the installed copy, and never fetch one.
        npm_config_yes: 'false'
      run: |
        args=(--html webmcp-report/report.html --markdown webmcp-report/report.md --junit webmcp-report/report.xml)
        args+=(${BASELINE:+--baseline "$BASELINE"} ${ALLOW:+--allow "$ALLOW"} ${AGAINST:+--against "$AGAINST"})
        while read -r line; do args+=(${line:+"$line"}); done <<<"$ARGS"
        rm -f webmcp-report/report.{html,md,xml}
        code=0
        npx webmcp-harness check "$TARGET" "${args[@]}" || code=$?
        {
          echo "exit-code=$code"
          echo "folder=$PWD"
          node -p "'pending=' + path.posix.join(path.posix.dirname(process.env.BASELINE), '.webmcp-pending')"
        } >>"$GITHUB_OUTPUT"

    - name: Write the summary
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        NAME: ${{ inputs.name }}
        PENDING: ${{ steps.check.outputs.pending }}
        COMMIT: ${{ github.event.pull_request.head.sha || github.sha }}
      run: |
        mkdir -p webmcp-report
        report=webmcp-report/report.md
        [ -s "$report" ] || echo '## ❌ The check could not run' >"$report"
        {
          echo "<!-- $NAME -->"
          head -n 1 "$report"
          echo
          echo "For commit $COMMIT. [The run]($GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID) has the log and the HTML report."
          if [ -d "$PENDING" ] && grep -q 'webmcp-harness accept' "$report"; then
            printf '\nTo accept a change, first fetch what this run saw:\n\n~~~sh\nrm -rf %q && gh run download %q --name %q --dir %q\n~~~\n' \
              "$PENDING" "$GITHUB_RUN_ID" "$NAME-pending" "$PENDING"
          fi
          tail -n +2 "$report"
        } >webmcp-report/comment.md
        cat webmcp-report/comment.md >>"$GITHUB_STEP_SUMMARY"

    - name: Upload the report
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.name }}-report
        path: ${{ steps.check.outputs.folder }}/webmcp-report
        overwrite: true

    - name: Upload the pending results
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.name }}-pending
        path: ${{ steps.check.outputs.folder }}/${{ steps.check.outputs.pending }}
        include-hidden-files: true
        if-no-files-found: ignore
        overwrite: true

    # A fork's token cannot write, so its report is in the run's summary alone.
    - name: Comment on the pull request
      if: ${{ inputs.comment == 'true' && inputs.pull-request && (!github.event.pull_request || github.event.pull_request.head.repo.full_name == github.repository) }}
      continue-on-error: true
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        NAME: ${{ inputs.name }}
        GH_TOKEN: ${{ github.token }}
        PULL_REQUEST: ${{ inputs.pull-request }}
      run: |
        issues="repos/$GITHUB_REPOSITORY/issues"
        ids=$(gh api --paginate "$issues/$PULL_REQUEST/comments" \
          --jq '.[] | select(.user.login == "github-actions[bot]" and (.body | startswith("<!-- " + env.NAME + " -->"))) | .id')
        if [ -n "$ids" ]; then
          gh api --silent --method PATCH "$issues/comments/${ids%%[!0-9]*}" --field body=@webmcp-report/comment.md
        else
          gh api --silent --method POST "$issues/$PULL_REQUEST/comments" --field body=@webmcp-report/comment.md
        fi

    - name: End as the check did
      shell: bash
      env:
        CODE: ${{ steps.check.outputs.exit-code }}
      run: exit "$CODE"
