#!/usr/bin/env bash
# A client that we did not write, headless Neovim, sees an unsaved rename make a page stale, and mends it.
# shellcheck source=scripts/setup
source "$(dirname "$0")/../../scripts/setup"

need_packages neovim=nvim
CHECK_DOCS_BINARY=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CHECK_DOCS_BINARY GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
export XDG_CACHE_HOME=$scratch XDG_DATA_HOME=$scratch XDG_STATE_HOME=$scratch
unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE

mkdir -p "$scratch/repo/garden"
cd "$scratch/repo"
printf 'def water_all_beds(litres):\n    return litres\n' >garden/pump.py
cat >README.md <<'PAGE'
# Garden

🌱 Call `water_all_beds` at dawn.
PAGE
git init --quiet
git add --all
git -c user.name=test -c user.email=test@example.org commit --quiet --message 'Plant the garden'

nvim --headless --clean -n -i NONE -S "$root/tests/end_to_end/neovim.lua" </dev/null
git diff --exit-code
