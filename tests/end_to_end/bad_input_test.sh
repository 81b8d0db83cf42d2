#!/usr/bin/env bash
# Audits files that a stranger might write. Arguments after the binary's path go to unittest.
# shellcheck source=tests/end_to_end/harness.sh
source "$(dirname "$0")/harness.sh"

need_packages python3=python3
python3 "$root/tests/end_to_end/bad_input.py" "${@:2}"
