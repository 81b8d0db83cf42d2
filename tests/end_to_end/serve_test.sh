#!/usr/bin/env bash
# Drives `check-docs serve` from Python. Arguments after the binary's path go to unittest.
# shellcheck source=scripts/setup
source "$(dirname "$0")/../../scripts/setup"

need_packages python3=python3
CHECK_DOCS_BINARY=$(realpath "$1") exec python3 -B "$root/tests/end_to_end/serve.py" "${@:2}"
