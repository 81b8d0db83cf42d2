"""The report of one build: read from a file, or got from the binary when it is first needed."""

from __future__ import annotations

import json
import shutil
import subprocess
import sysconfig
import tempfile
from functools import cached_property
from pathlib import Path

from sphinx.config import Config
from sphinx.errors import SphinxError

from .publishing import Json

REPORT_TAG = '<script type="application/json" id="report">'


class CheckDocsError(SphinxError):
    category = "check-docs"


class Audit:
    def __init__(self, folder: Path, config: Config) -> None:
        """Paths in `config` are relative to `folder`, that of conf.py."""
        self.folder = folder.resolve()
        self.config = config

    @cached_property
    def root(self) -> Path:
        if self.config.check_docs_repository:
            return Path(self.folder, self.config.check_docs_repository).resolve()
        return next(
            (folder for folder in (self.folder, *self.folder.parents) if (folder / ".git").exists()), self.folder
        )

    @cached_property
    def report(self) -> Json:
        if not self.config.check_docs_report:
            fresh: Json = json.loads(self._run(self.root, "json", "--with-graph", *self.config.check_docs_arguments))
            return fresh
        path = Path(self.folder, self.config.check_docs_report)
        try:
            saved = json.loads(path.read_bytes())
        except (OSError, ValueError) as error:
            raise CheckDocsError(f"cannot read check_docs_report, {path}: {error}") from error
        if not isinstance(saved, dict) or saved.get("schema_version") != 1 or "coverage" not in saved:
            raise CheckDocsError(f"{path} is not what `check-docs --format json --with-graph` writes")
        return saved

    def page(self, report: Json) -> str:
        """The explorer for a report: the binary's page for an empty folder, with the report put in."""
        with tempfile.TemporaryDirectory() as empty:
            head, _, rest = self._run(Path(empty), "html", "--no-cache").partition(REPORT_TAG)
        data = json.dumps(report, separators=(",", ":")).replace("<", "\\u003c")
        return head + REPORT_TAG + data + rest[rest.index("</script>") :]

    def _binary(self) -> str:
        if self.config.check_docs_binary:
            return str(Path(self.folder, self.config.check_docs_binary))
        # The wheel puts it beside sphinx-build, in a folder that need not be on the PATH.
        found = shutil.which("check-docs", path=sysconfig.get_path("scripts")) or shutil.which("check-docs")
        if not found:
            raise CheckDocsError("cannot find the check-docs binary; put it on the PATH, or set check_docs_binary")
        return found

    def _run(self, repository: Path, report_format: str, *arguments: str) -> str:
        command = [
            self._binary(),
            "--repo",
            str(repository),
            "--format",
            report_format,
            "--fail-on",
            "never",
            *arguments,
        ]
        try:
            result = subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8", check=False)
        except OSError as error:
            raise CheckDocsError(f"cannot run {command[0]}: {error}") from error
        if result.returncode != 0:
            raise CheckDocsError(result.stderr.strip() or f"{command[0]} ended with status {result.returncode}")
        return result.stdout
