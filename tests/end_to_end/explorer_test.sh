#!/usr/bin/env bash
# Drives the explorer in headless Chromium, in its three homes: one file, `serve` and a Sphinx site.
# shellcheck source=scripts/setup
source "$(dirname "$0")/../../scripts/setup"

need_packages chromium=chromium python3-sphinx=sphinx-build
need_node_modules "$root"
CHECK_DOCS_BINARY=$(realpath "$1") CHROMIUM=$(command -v chromium) exec node "$root/tests/end_to_end/explorer/homes.js"
