#!/usr/bin/env bash
# Reports and built-in profiles fit the published schemas.
# shellcheck source=tests/end_to_end/harness.sh
source "$(dirname "$0")/harness.sh"

need_packages python3-jsonschema python3-tomli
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

"$CHECK_DOCS_BINARY" --fail-on never --format json --output "$scratch/plain.json"
"$CHECK_DOCS_BINARY" --fail-on never --format json --output "$scratch/full.json" \
  --upstream --base origin/main --baseline "$scratch/baseline" --with-graph
/usr/bin/python3 "$root/tests/end_to_end/validate.py" "$root/schemas/report.schema.json" "$scratch"/*.json
/usr/bin/python3 "$root/tests/end_to_end/validate.py" "$root/schemas/config.schema.json" "$root"/profiles/*.toml
