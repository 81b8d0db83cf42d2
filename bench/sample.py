#!/usr/bin/env python3
"""Draws the findings that a reader judges: audits each repository's head with no configuration, and prints a random
sample of its findings, one JSON object a line."""

from __future__ import annotations

import argparse
import json
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

FIELDS = ("rule", "severity", "file", "line", "subject", "message", "evidence")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--binary", default=Path(__file__).parent.parent / "build" / "check-docs")
    parser.add_argument("--count", type=int, default=25, help="the most findings to draw from one repository")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    for repository in arguments.repositories:
        command = [arguments.binary, "--repo", repository, "--rev", "HEAD", "--format", "json", "--fail-on", "never"]
        report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        findings, revision = report["findings"], report["source"]["revision"]
        counts = dict(Counter(finding["severity"] for finding in findings))
        print(f"{repository} at {revision[:10]}: {counts}", file=sys.stderr)
        for finding in random.Random(arguments.seed).sample(findings, min(arguments.count, len(findings))):
            print(json.dumps({"repository": str(repository), "revision": revision, **{k: finding[k] for k in FIELDS}}))


if __name__ == "__main__":
    main()
