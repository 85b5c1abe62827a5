#!/bin/bash
# Reports what the pull request PULL_REQUEST changes, in the job's summary and in one comment.
set -euo pipefail

# It tells our comment from those of other actions, which post under the same name.
marker='<!-- goldendiff report -->'
report=$RUNNER_TEMP/goldendiff-report.md

fail() {
  echo "::error::$*"
  exit 2
}

[[ $GITHUB_EVENT_NAME == pull_request ]] ||
  fail 'a comment needs the pull_request event. To only install, set comment to "false".'
# GitHub checks out the pull request merged into its base, so the first parent is the base.
git rev-parse --quiet --verify HEAD^2 >/dev/null ||
  fail "the merge commit or its parents are missing. Run actions/checkout with fetch-depth: 2."

read -ra arguments <<<"${ARGUMENTS:-}"
status=0
echo "$marker" >"$report"
goldendiff git diff HEAD^1 HEAD --format markdown ${arguments[@]+"${arguments[@]}"} \
  >>"$report" || status=$?
case $status in
  0) echo "changed=false" >>"$GITHUB_OUTPUT" ;;
  1) echo "changed=true" >>"$GITHUB_OUTPUT" ;;
  # The comment must not go on showing an earlier commit's changes as if they were all.
  *) printf '\n**Not every file could be compared.** See the log of the job.\n' >>"$report" ;;
esac
cat "$report" >>"$GITHUB_STEP_SUMMARY"

post() {
  local issues=repos/$GITHUB_REPOSITORY/issues author ids
  # A workflow's own token has no user.
  author=$(gh api user --jq .login 2>/dev/null) || author=
  ids=$(gh api --paginate "$issues/$PULL_REQUEST/comments" --jq ".[]
    | select(.user.type == \"Bot\" or .user.login == \"$author\")
    | select(.body | startswith(\"$marker\")) | .id") || return
  if [[ -n $ids ]]; then
    gh api --silent --method PATCH "$issues/comments/${ids%%[!0-9]*}" --field "body=@$report"
  elif ((status != 0)); then
    gh api --silent --method POST "$issues/$PULL_REQUEST/comments" --field "body=@$report"
  fi
}

post || echo "::warning::The report is only in the job's summary. A comment needs the" \
  "permission pull-requests: write, which a pull request from a fork does not get."
((status <= 1)) || fail "goldendiff could not compare every file"
