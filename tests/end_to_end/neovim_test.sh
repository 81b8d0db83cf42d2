#!/usr/bin/env bash
# A client that we did not write, headless Neovim, sees an unsaved rename make a page stale, and mends it.
# shellcheck source=tests/end_to_end/harness.sh
source "$(dirname "$0")/harness.sh"

need_packages neovim=nvim
mkdir -p "$scratch/repo/garden"
cd "$scratch/repo"
printf 'def water_all_beds(litres):\n    return litres\n' >garden/pump.py
cat >README.md <<'PAGE'
# Garden

🌱 Call `water_all_beds` at dawn.
PAGE
git init --quiet
git add --all
git commit --quiet --message 'Plant the garden'

nvim --headless --clean -n -i NONE -S "$root/tests/end_to_end/neovim.lua" </dev/null
git diff --exit-code
