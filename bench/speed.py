#!/usr/bin/env python3
"""Time audits against CPython's ast.parse of the same tree, and print the ratios as Markdown tables.

bench/speed.py [--sphinx] [--growth] REPO[=PROFILE]...
"""

from __future__ import annotations

import argparse
import ast
import os
import shutil
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from generate import generate

ROUNDS = 3
SLOWEST_PHASES = 6


@dataclass(order=True)
class Run:
    seconds: float
    mebibytes: float = 0
    status: int = 0
    stdout: str = ""
    stderr: str = ""


@dataclass
class Table:
    columns: list[str]
    rows: list[list[str]] = field(default_factory=list)

    def print(self) -> None:
        if not self.rows:
            return
        head, *rows = (f"| {' | '.join(cells)} |" for cells in [self.columns, *self.rows])
        print(head, "|---" * len(self.columns) + "|", *rows, "", sep="\n")


def measure(command: list[str], folder: Path, cache: Path) -> Run:
    """Peak memory comes from GNU time: a child of this process would be charged with the parsed trees too."""
    with tempfile.NamedTemporaryFile("r") as memory:
        start = time.perf_counter()
        done = subprocess.run(
            ["/usr/bin/time", "--quiet", "--format=%M", f"--output={memory.name}", *command],
            cwd=folder,
            env={**os.environ, "XDG_CACHE_HOME": str(cache)},
            capture_output=True,
            errors="replace",
            check=False,
        )
        seconds = time.perf_counter() - start
        return Run(seconds, int(memory.read()) / 1024, done.returncode, done.stdout, done.stderr)


def best(run: Callable[[], Run]) -> Run:
    return min(run() for _ in range(ROUNDS))


def audit(command: list[str], tree: Path, cache: Path) -> Run:
    run = measure([*command, "--show-info", "--fail-on", "never"], tree, cache)
    if run.status != 0:
        sys.exit(run.stderr)
    return run


def parse_python(tree: Path) -> Run:
    sources = [path.read_bytes() for path in tree.rglob("*.py") if path.is_file()]
    start = time.perf_counter()
    for source in sources:
        try:
            ast.parse(source)
        except (SyntaxError, ValueError, RecursionError):
            continue
    return Run(time.perf_counter() - start)


def check_out(repository: str, tree: Path) -> None:
    subprocess.run(["git", "clone", "--quiet", "--shared", "--no-checkout", repository, str(tree)], check=True)
    # A partial clone may lack some blobs, which git then names.
    subprocess.run(["git", "checkout", "--quiet", "HEAD"], cwd=tree, check=False)
    # Git cannot trust a file that is as new as the index, and would have every audit read it.
    time.sleep(1.1)
    subprocess.run(["git", "update-index", "-q", "--refresh"], cwd=tree, check=False)


def largest(paths: Iterable[Path]) -> Path:
    return max(sorted(path for path in paths if path.is_file()), key=lambda path: path.stat().st_size)


def after_edits(file: Path, run: Callable[[], Run]) -> Run:
    """The best run, each after one more line of the file, which then is as it was."""
    saved = file.read_bytes()

    def edit_and_run() -> Run:
        with file.open("a") as edited:
            edited.write("\n# One more line\n")
        return run()

    fastest = best(edit_and_run)
    file.write_bytes(saved)
    return fastest


def phases(run: Run, unit: float) -> str:
    steps = [line.split(": ", 2)[2].rsplit(" ", 2) for line in run.stderr.splitlines() if ": timing: " in line]
    slowest = sorted(steps, key=lambda step: -float(step[1]))[:SLOWEST_PHASES]
    return ", ".join(f"{name} {float(milliseconds) / 1000 / unit:.2f}" for name, milliseconds, _ in slowest)


def time_audits(command: list[str], tree: Path, cache: Path, unit: float) -> tuple[list[str], str]:
    """The cells of a row, and the slowest phases."""

    def cached() -> Run:
        return audit(command, tree, cache)

    cold = best(lambda: audit([*command, "--no-cache"], tree, cache))
    timed = audit([*command, "--no-cache", "--timings"], tree, cache)
    first, warm = cached(), best(cached)
    alone = audit([*command, "--jobs", "1"], tree, cache)
    if any(run.stdout != cold.stdout for run in (timed, first, warm, alone)):
        sys.exit(f"the report of {' '.join(command)} depends on the cache or the threads")
    edits = [after_edits(largest(tree.rglob(pattern)), cached) for pattern in ("*.md", "*.py")]
    ratios = [f"{run.seconds / unit:.3f}" for run in (cold, warm, *edits)]
    return [*ratios, f"{cold.mebibytes:.0f} MiB"], phases(timed, unit)


def time_lychee(tree: Path, scratch: Path, unit: float) -> str:
    if not shutil.which("lychee"):
        return "not installed"
    return f"{best(lambda: measure(['lychee', '--offline', '--no-progress', '.'], tree, scratch)).seconds / unit:.3f}"


def time_sphinx(tree: Path, scratch: Path, unit: float) -> str:
    """One fresh build, in a network namespace of its own, so that nothing in conf.py can reach out."""
    configs = sorted(tree.glob("doc*/**/conf.py"))
    if not configs:
        return "no site"
    with configs[0].open("a") as config:
        config.write("\nintersphinx_mapping = {}\n")
    command = ["sphinx-build", "-q", "-W", "--keep-going", str(configs[0].parent), str(scratch / "html")]
    run = measure(["unshare", "--map-root-user", "--net", *command], tree, scratch)
    if any((scratch / "html").glob("*.html")):
        return f"{run.seconds / unit:.1f}"
    print(run.stderr[-600:], file=sys.stderr)
    return "does not build"


def compare(binary: str, profiles: dict[str, list[str]], with_sphinx: bool) -> None:
    audits = Table(["repository", "the unit", "cold", "warm", "after a page edit", "after a code edit", "peak memory"])
    steps = Table(["repository", "slowest phases of a cold audit"])
    others = Table(["repository", "`lychee --offline`", "Sphinx `-W`"])
    for repository, names in profiles.items():
        with tempfile.TemporaryDirectory() as folder:
            scratch = Path(folder)
            tree = scratch / "tree"
            check_out(repository, tree)
            unit = min(parse_python(tree) for _ in range(ROUNDS)).seconds
            for profile in names:
                label = f"{repository}, with its profile" if profile else repository
                command = [binary, *(["--profile", profile] if profile else [])]
                cells, slowest = time_audits(command, tree, scratch, unit)
                audits.rows.append([label, f"{unit:.2f} s", *cells])
                steps.rows.append([label, slowest])
            lychee = time_lychee(tree, scratch, unit)
            others.rows.append([repository, lychee, time_sphinx(tree, scratch, unit) if with_sphinx else "not run"])
    for table in (audits, steps, others):
        table.print()


def growth(binary: str) -> None:
    def run_at(files: int, commits: int) -> Run:
        with tempfile.TemporaryDirectory() as folder:
            generate(Path(folder), files, commits)
            return best(lambda: audit([binary, "--no-cache", "--rev", "main"], Path(folder), Path(folder)))

    small = run_at(1, 1)
    table = Table(["ten times the", f"time (from {small.seconds:.2f} s)", f"memory (from {small.mebibytes:.0f} MiB)"])
    for label, files, commits in (("files", 10, 1), ("commits", 1, 10), ("files and commits", 10, 10)):
        run = run_at(files, commits)
        factors = (run.seconds / small.seconds, run.mebibytes / small.mebibytes)
        table.rows.append([label, *(f"{factor:.1f} times" for factor in factors)])
    table.print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("repositories", nargs="*", metavar="REPO[=PROFILE]")
    parser.add_argument("--binary", type=Path, default=Path("build/check-docs"))
    parser.add_argument("--sphinx", action="store_true", help="also time Sphinx, which runs each repository's conf.py")
    parser.add_argument("--growth", action="store_true", help="also audit a generated repository at 1 and 10 times")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    binary = str(arguments.binary.resolve())
    profiles: dict[str, list[str]] = {}
    for argument in arguments.repositories:
        repository, _, profile = argument.partition("=")
        profiles.setdefault(repository, []).append(profile)
    compare(binary, profiles, arguments.sphinx)
    if arguments.growth:
        growth(binary)


if __name__ == "__main__":
    main()
