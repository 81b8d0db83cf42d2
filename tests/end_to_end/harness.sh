# Sourced by each test, whose first argument is the binary. It gives the test $CHECK_DOCS_BINARY, a $scratch folder, and
# an environment that neither the user's settings nor a CI's reach.
# shellcheck shell=bash source=scripts/setup
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/setup"

CHECK_DOCS_BINARY=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE GITHUB_BASE_REF GITHUB_STEP_SUMMARY CI_MERGE_REQUEST_TARGET_BRANCH_NAME
unset FORCE_COLOR NO_COLOR
export CHECK_DOCS_BINARY PYTHONDONTWRITEBYTECODE=1 GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
export XDG_{CACHE,CONFIG,DATA,STATE}_HOME="$scratch/home"
export GIT_{AUTHOR,COMMITTER}_NAME=test GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.org
