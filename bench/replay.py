#!/usr/bin/env python3
"""Replays the latest commits as pull requests, each against its parent, and lists those that would be stopped.

Options after `--` go to check-docs.
"""

import argparse
import json
import subprocess
import sys
from typing import Any

Finding = dict[str, Any]


def latest_commits(repo: str, revision: str, count: int) -> list[tuple[str, str]]:
    log = ["git", "-C", repo, "log", "--first-parent", "--min-parents=1", f"-{count}", "--format=%H %s", revision]
    lines = subprocess.run(log, check=True, capture_output=True, text=True, errors="replace").stdout.splitlines()
    return [(line[:40], line[41:]) for line in reversed(lines)]


def audit(command: list[str], commit: str) -> tuple[list[Finding], int]:
    """The findings that would stop a commit, and how many it fixed."""
    options = ["--rev", commit, "--base", f"{commit}~", "--format", "json"]
    run = subprocess.run(command + options, check=False, capture_output=True, text=True)
    if run.returncode not in (0, 1):
        sys.exit(f"check-docs ended with {run.returncode} on {commit}: {run.stderr}")
    report = json.loads(run.stdout)
    return [finding for finding in report["findings"] if finding["severity"] != "info"], report["summary"]["fixed"]


def describe(finding: Finding) -> str:
    cause = finding.get("cause")
    lines = [f"  {finding['file']}:{finding['line']} {finding['severity']}[{finding['rule']}] {finding['message']}"]
    lines += [f"      {evidence['text']}" for evidence in finding["evidence"]]
    lines += [f"      caused at {cause['file']}:{cause['line']}"] if cause else []
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repo", required=True)
    parser.add_argument("--rev", default="HEAD")
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--binary", default="build/check-docs")
    parser.add_argument("options", nargs="*")
    arguments = parser.parse_args()

    commits = latest_commits(arguments.repo, arguments.rev, arguments.count)
    stopped = added = caused = fixed = 0
    for commit, subject in commits:
        findings, gone = audit([arguments.binary, "--repo", arguments.repo, *arguments.options], commit)
        fixed += gone
        if findings:
            stopped += 1
            added += len(findings)
            caused += sum("cause" in finding for finding in findings)
            print(f"{commit[:10]} {subject}", *map(describe, findings), sep="\n", flush=True)
    print(f"\nStopped {stopped} of {len(commits)} commits ({stopped / max(len(commits), 1):.1%}).")
    print(f"New findings: {added}, of which {caused} have a cause on another line. Fixed, info included: {fixed}.")


if __name__ == "__main__":
    main()
