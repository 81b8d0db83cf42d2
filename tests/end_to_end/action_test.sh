#!/usr/bin/env bash
# The GitHub Action's audit step, on the clones that actions/checkout makes of a pull request.
# shellcheck source=tests/end_to_end/harness.sh
source "$(dirname "$0")/harness.sh"

export BINARY=$CHECK_DOCS_BINARY BASE=auto
export GITHUB_BASE_REF=main GITHUB_EVENT_NAME=pull_request GITHUB_STEP_SUMMARY=$scratch/summary

git init --quiet --initial-branch=main "$scratch/origin"
cd "$scratch/origin"
mkdir tools
echo 'print("tuning")' >tools/tune.py
printf '%s\n\n' "Run \`tools/tune.py\`." 'An [old fault](absent.md).' >README.md
git add . && git commit --quiet --message Start
git checkout --quiet -b topic
git mv tools/tune.py tools/tuner.py && git commit --quiet --message Move
git checkout --quiet main && git commit --quiet --allow-empty --message Meanwhile
git checkout --quiet -b merge && git merge --quiet --no-edit topic
GITHUB_SHA=$(git rev-parse merge)
export GITHUB_SHA

for branch in merge topic; do
  git clone --quiet --depth=1 --branch "$branch" "file://$scratch/origin" "$scratch/$branch"
  status=0
  (cd "$scratch/$branch" && ARGS=$'--fail-on\nwarning' "$root/packaging/action.sh" audit) >"$scratch/out" || status=$?
  cat "$scratch/out"
  [[ $status == 1 && $(grep -c '^::' "$scratch/out") == 1 ]]
  grep -q '^::warning file=tools/tuner.py,line=1,.*README.md:1' "$scratch/out"
done
grep -q tools/tune.py "$GITHUB_STEP_SUMMARY"
