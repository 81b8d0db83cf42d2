#!/usr/bin/env bash
# Reports and built-in profiles fit the published schemas.
set -euo pipefail
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CACHE_HOME=$scratch
git() { command git -c user.name=test -c user.email=test@example.org "$@"; }

git init --quiet --initial-branch=main "$scratch/origin"
cd "$scratch/origin"
mkdir tools
echo 'print("tuning")' >tools/tune.py
echo "Run \`tools/tune.py\`." >README.md
git add . && git commit --quiet --message Start
git clone --quiet . "$scratch/clone"
git commit --quiet --allow-empty --message Meanwhile
cd "$scratch/clone"
git mv tools/tune.py tools/tuner.py
printf 'gone.md\tstale-path\tx\n' >"$scratch/baseline"

"$1" --fail-on never --format json --output "$scratch/plain.json"
"$1" --fail-on never --format json --output "$scratch/full.json" \
  --upstream --base origin/main --baseline "$scratch/baseline" --with-graph
/usr/bin/python3 "$root/tests/end_to_end/validate.py" "$root/schemas/report.schema.json" "$scratch"/*.json
/usr/bin/python3 "$root/tests/end_to_end/validate.py" "$root/schemas/config.schema.json" "$root"/profiles/*.toml
