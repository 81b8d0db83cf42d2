#!/usr/bin/env bash
# Drives the explorer in headless Chromium, in its three homes: one file, `serve` and a Sphinx site. Arguments after the
# binary's path go to Node.js, such as --test-name-pattern.
# shellcheck source=tests/end_to_end/harness.sh
source "$(dirname "$0")/harness.sh"

need_packages chromium=chromium python3-sphinx=sphinx-build
need_node_modules "$root"
CHROMIUM=$(command -v chromium) PYTHONPATH=$root/reports/sphinx node "${@:2}" "$root/tests/end_to_end/explorer/homes.js"
