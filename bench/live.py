#!/usr/bin/env python3
"""Measures the language server on a work tree: the time from an edit to its diagnostics, and memory over many edits.

Nothing is written: all edits are to unsaved buffers. Each edit finds the server idle. Times are also given as a share
of what CPython's ast.parse takes over the tree. It reads /proc, so it needs Linux.
"""

import argparse
import ast
import contextlib
import random
import re
import subprocess
import time
import warnings
from collections.abc import Callable
from pathlib import Path

from lsp_client import Client, Json

DEFINITION = re.compile(r"^(?:def|class) (\w{8,})", re.MULTILINE)


def tracked(root: Path, *patterns: str) -> dict[str, str]:
    listing = subprocess.check_output(["git", "ls-files", "-z", "--", *patterns], cwd=root, text=True)
    paths = [path for path in listing.split("\0") if path and not (root / path).is_symlink()]
    return {path: (root / path).read_text(errors="replace") for path in paths}


def parse_seconds(sources: list[str]) -> float:
    warnings.simplefilter("ignore")
    start = time.process_time()
    for source in sources:
        with contextlib.suppress(SyntaxError, ValueError):
            ast.parse(source)
    return time.process_time() - start


class Session:
    """An editor with a page and the code that it names open, side by side."""

    def __init__(self, client: Client, seed: int) -> None:
        self.client = client
        self.random = random.Random(seed)
        self.code = tracked(client.root, "*.py")
        pages = {path: set(re.findall(r"\w+", text)) for path, text in tracked(client.root, "*.md", "*.rst").items()}
        self.mentions = [
            (page, path, text.count("\n", 0, found.start()), len(found[0]))
            for path, text in self.code.items()
            for found in DEFINITION.finditer(text)
            for page, words in pages.items()
            if found[1] in words
        ]
        if not self.mentions:
            raise SystemExit("no page names a Python function or class")
        self.page, self.source, self.line, self.column = self.mentions[0]
        self.serial = 0

    def open_next(self) -> None:
        self.page, self.source, self.line, self.column = self.random.choice(self.mentions)
        self.client.open(self.page)
        self.client.open(self.source)
        self.client.published(self.source)

    def close(self) -> None:
        self.client.close(self.page)
        self.client.close(self.source)

    def edit_page(self) -> None:
        """Types a new name into the page, and waits for the page's diagnostics."""
        self.serial += 1
        self.client.edit(self.page, 0, 0, 0, f"``new_name_{self.serial}`` ")
        self.client.published(self.page)

    def edit_code(self) -> None:
        """Renames the definition, and waits for the page's diagnostics."""
        self.client.edit(self.source, self.line, self.column, self.column, self.random.choice("abcdef"))
        # They are pushed only if they differ, so they are asked for.
        reply: Json = self.client.ask("textDocument/diagnostic", {"textDocument": {"uri": self.client.uri(self.page)}})
        assert "result" in reply, reply

    def settle(self) -> None:
        """Waits for the whole repository's diagnostics: those of code depend on every page."""
        self.client.ask("textDocument/diagnostic", {"textDocument": {"uri": self.client.uri(self.source)}})

    def cpu_seconds(self) -> float:
        # The clock id of another process, as clock_getcpuclockid makes it.
        return time.clock_gettime((~self.client.process.pid << 3) | 2)

    def resident_mib(self) -> float:
        status = Path(f"/proc/{self.client.process.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0]) / 1024


def measure(session: Session, name: str, edit: Callable[[], None], count: int, unit: float) -> None:
    rows: dict[str, list[float]] = {"open page": [], "open page, CPU": [], "every file": [], "every file, CPU": []}
    per_pair = 25
    while len(rows["open page"]) < count:
        session.open_next()
        for _ in range(per_pair):
            start, cpu_start = time.perf_counter(), session.cpu_seconds()
            for row, step in (("open page", edit), ("every file", session.settle)):
                step()
                rows[row].append(time.perf_counter() - start)
                rows[f"{row}, CPU"].append(session.cpu_seconds() - cpu_start)
        session.close()
    for row, times in rows.items():
        median, p95 = (sorted(times)[int(share * len(times))] for share in (0.5, 0.95))
        print(f"{name:10} {row:16} p50 {median * 1e3:7.1f} ms  p95 {p95 * 1e3:7.1f} ms = {p95 / unit:.3f} of ast.parse")


def measure_memory(session: Session, count: int) -> None:
    """One edit in five is to code, and every hundredth opens other files."""
    per_pair = 100
    for done in range(per_pair, count + 1, per_pair):
        session.open_next()
        for number in range(per_pair):
            (session.edit_page if number % 5 else session.edit_code)()
        session.settle()
        if done % max(count // 10, per_pair) < per_pair:
            print(f"after {done:6} edits: {session.resident_mib():6.1f} MiB resident", flush=True)
        session.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repo", type=Path, help="a git work tree")
    parser.add_argument("--binary", default="build/check-docs")
    parser.add_argument("--profile")
    parser.add_argument("--edits", type=int, default=500, help="timed edits of each kind")
    parser.add_argument("--memory-edits", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    profile = ["--profile", options.profile] if options.profile else []
    client = Client([options.binary, "lsp", *profile], options.repo.resolve())
    session = Session(client, options.seed)
    unit = min(parse_seconds(list(session.code.values())) for _ in range(3))
    print(f"ast.parse of {len(session.code)} files: {unit * 1e3:.0f} ms")
    start = time.perf_counter()
    client.initialize()
    session.settle()
    print(f"first audit: {(time.perf_counter() - start) * 1e3:.0f} ms, {session.cpu_seconds() * 1e3:.0f} ms of CPU")
    if options.edits:
        measure(session, "page edit", session.edit_page, options.edits, unit)
        measure(session, "code edit", session.edit_code, options.edits, unit)
    measure_memory(session, options.memory_edits)
    raise SystemExit(client.stop())


if __name__ == "__main__":
    main()
