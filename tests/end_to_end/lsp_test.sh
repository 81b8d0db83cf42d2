#!/usr/bin/env bash
# Drives `check-docs lsp` from Python. Arguments after the binary's path go to unittest.
# shellcheck source=tests/end_to_end/harness.sh
source "$(dirname "$0")/harness.sh"

need_packages python3=python3
PYTHONPATH=$root/bench python3 "$root/tests/end_to_end/lsp.py" "${@:2}"
