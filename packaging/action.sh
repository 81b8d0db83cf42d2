#!/usr/bin/env bash
# The steps of action.yml: `key`, `build` and `audit`.
# shellcheck source=scripts/setup
source "$(dirname "$0")/../scripts/setup"
cached=${RUNNER_TEMP:-}/check-docs

step_key() {
  local sources
  sources=$(cd "$root" && find auditor cmake docs/rules grammars profiles reports rules CMakeLists.txt \
    -name node_modules -prune -o -type f -print0 | sort -z | xargs -0 sha256sum | sha256sum)
  echo "key=check-docs-$(uname -m)-$(getconf GNU_LIBC_VERSION | tr ' ' -)-${sources%% *}"
}

# The next runner lacks the packages that this one installs, so the libraries are cached with the binary.
step_build() {
  build check-docs
  mkdir -p "$cached/lib"
  cp "$root/build/check-docs" "$cached"
  ldd "$cached/check-docs" | awk '$2 == "=>" && $1 !~ /^lib(c|m|dl|rt|pthread|resolv)\./ { print $3 }' |
    xargs cp --dereference --target-directory "$cached/lib"
}

is_shallow() { [[ $(git rev-parse --is-shallow-repository) == true ]]; }

# Prints the commit or ref that a change is to be merged into, having fetched enough to find the merge base.
find_base() {
  local base=${MERGE_QUEUE_BASE:-} deepen=()
  if [[ ${GITHUB_EVENT_NAME:-} == pull_request && $(git rev-parse HEAD) == "${GITHUB_SHA:-}" ]]; then
    # GitHub's own merge commit: its first parent is all the history that a new finding needs.
    base=$(git cat-file commit HEAD | awk '$1 == "parent" && !seen++ { print $2 }')
    git cat-file -e "$base" 2>/dev/null || git fetch --quiet --no-tags --depth=1 origin "$base" || return
  elif [[ -n $base || -n ${GITHUB_BASE_REF:-} ]]; then
    is_shallow && deepen=(--unshallow)
    git fetch --quiet --no-tags "${deepen[@]}" origin "${base:-refs/heads/$GITHUB_BASE_REF}" "$(git rev-parse HEAD)" || return
    base=$(git rev-parse FETCH_HEAD)
  fi
  echo "$base"
}

step_audit() {
  local base=${BASE:-auto} options
  read -r -d '' -a options <<<"${ARGS:-}" || true
  [[ $base != auto ]] || base=$(find_base)
  [[ -z $base || $base == none ]] || options+=(--base "$base")
  [[ -n ${BINARY:-} ]] || export LD_LIBRARY_PATH=$cached/lib
  exec "${BINARY:-$cached/check-docs}" --format github "${options[@]}"
}

"step_$1"
