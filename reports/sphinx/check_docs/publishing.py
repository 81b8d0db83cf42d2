"""What of a report a published site may hold."""

from __future__ import annotations

from typing import Any

Json = dict[str, Any]


def secrets_of(report: Json) -> set[str]:
    return {finding["subject"].lower() for finding in report["findings"] if finding["rule"] == "sensitive-content"}


def tells(value: object, secrets: set[str]) -> bool:
    """Whether any text in a JSON value holds a secret, as the finding about a dead link to an internal host would."""
    if isinstance(value, dict):
        return any(tells(member, secrets) for member in value.values())
    if isinstance(value, list):
        return any(tells(item, secrets) for item in value)
    return isinstance(value, str) and any(secret in value.lower() for secret in secrets)


def publishable(report: Json, with_findings: bool) -> Json:
    """Copies only what it names, so that a field which reports gain later is not published by accident."""
    public = {key: report[key] for key in ("source", "graph", "coverage")}
    if not with_findings:
        return public
    secrets = secrets_of(report)
    findings = [finding for finding in report["findings"] if not tells(finding, secrets)]
    # A section that lost findings must not pass for clean.
    hushed = {finding["section"] for finding in report["findings"] if tells(finding, secrets)}
    hushed -= {finding["section"] for finding in findings}
    sections = [
        {key: section[key] for key in ("section", "not_checked") if key in section}
        for section in report["summary"]["sections"]
        if section["section"] not in hushed
    ]
    summary = {"suppressed": report["summary"]["suppressed"], "sections": sections}
    gaps = [gap for gap in report["not_checked"] if not tells(gap, secrets)]
    return {**public, "findings": findings, "summary": summary, "claims": report["claims"], "not_checked": gaps}
