#!/usr/bin/env bash
# shellcheck source=scripts/setup
source "$(dirname "$0")/../../scripts/setup"

need_packages python3=python3
exec python3 -B "$root/tests/end_to_end/bad_input.py" "$(realpath "$1")"
