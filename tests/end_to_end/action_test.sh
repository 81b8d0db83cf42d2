#!/usr/bin/env bash
# The GitHub Action's audit step, on the clones that actions/checkout makes of a pull request.
set -euo pipefail
export BINARY=$1 GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GITHUB_BASE_REF=main GITHUB_EVENT_NAME=pull_request
action=$PWD/packaging/action.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export GITHUB_STEP_SUMMARY=$scratch/summary XDG_CACHE_HOME=$scratch
git() { command git -c user.name=test -c user.email=test@example.org "$@"; }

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
  (cd "$scratch/$branch" && ARGS=$'--fail-on\nwarning' "$action" audit) >"$scratch/out" || status=$?
  cat "$scratch/out"
  [[ $status == 1 && $(grep -c '^::' "$scratch/out") == 1 ]]
  grep -q '^::warning file=tools/tuner.py,line=1,.*README.md:1' "$scratch/out"
done
grep -q tools/tune.py "$GITHUB_STEP_SUMMARY"
