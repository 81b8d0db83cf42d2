#!/usr/bin/env python3
"""Time audits against CPython's ast.parse of the same tree, as ratios from one run.

bench/speed.py REPO[=PROFILE]...   cold, warm and after an edit; by phase; beside Sphinx and lychee
bench/speed.py --growth            a generated repository at 1 and 10 times the size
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
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from generate import generate

ROUNDS = 3
SLOWEST_PHASES = 6


@dataclass(order=True)
class Run:
    seconds: float
    mebibytes: float = 0
    stderr: str = ""


def measure(command: list[str], folder: Path, cache: Path) -> Run:
    """Peak memory comes from GNU time: a child of this process would be charged with the parsed trees too."""
    with tempfile.NamedTemporaryFile("r") as memory:
        start = time.perf_counter()
        done = subprocess.run(
            ["/usr/bin/time", "--quiet", "--format=%M", f"--output={memory.name}", *command],
            cwd=folder,
            env={**os.environ, "XDG_CACHE_HOME": str(cache)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            check=False,
        )
        return Run(time.perf_counter() - start, int(memory.read()) / 1024, done.stderr)


def best(run: Callable[[], Run]) -> Run:
    return min(run() for _ in range(ROUNDS))


def parse_python(tree: Path) -> Run:
    sources = [path.read_bytes() for path in tree.rglob("*.py") if path.is_file()]
    start = time.perf_counter()
    for source in sources:
        try:
            ast.parse(source)
        except (SyntaxError, ValueError, RecursionError):
            continue
    return Run(time.perf_counter() - start)


def audit(command: list[str], tree: Path, cache: Path) -> Run:
    run = measure(command, tree, cache)
    if "check-docs: error" in run.stderr:
        sys.exit(run.stderr)
    return run


def audit_after_an_edit(command: list[str], tree: Path, cache: Path) -> Run:
    with (tree / "NOTES.md").open("a") as page:
        page.write("One more line.\n")
    return audit(command, tree, cache)


def phases(run: Run, unit: float) -> str:
    steps = [line.split(": ", 2)[2].rsplit(" ", 2) for line in run.stderr.splitlines() if ": timing: " in line]
    slowest = sorted(steps, key=lambda step: -float(step[1]))[:SLOWEST_PHASES]
    return ", ".join(f"{name} {float(milliseconds) / 1000 / unit:.2f}" for name, milliseconds, _ in slowest)


def other_tools(tree: Path, scratch: Path, unit: float, with_sphinx: bool) -> list[str]:
    results = []
    if shutil.which("lychee"):
        run = best(lambda: measure(["lychee", "--offline", "--no-progress", "."], tree, scratch))
        results.append(f"lychee --offline {run.seconds / unit:.2f}")
    configs = sorted(tree.glob("doc*/**/conf.py"))
    if with_sphinx and configs:
        command = ["sphinx-build", "-q", "-W", "--keep-going"]
        with configs[0].open("a") as config:
            config.write("\nintersphinx_mapping = {}\n")
        run = measure([*command, str(configs[0].parent), str(scratch / "html")], tree, scratch)
        built = any((scratch / "html").glob("*.html"))
        results.append(f"sphinx -W {run.seconds / unit:.1f}" if built else "sphinx -W did not build here")
    return results


def compare(binary: str, argument: str, with_sphinx: bool) -> None:
    repository, _, profile = argument.partition("=")
    command = [binary, *(["--profile", profile] if profile else [])]
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        tree = scratch / "tree"
        subprocess.run(["git", "clone", "--quiet", "--shared", repository, str(tree)], check=False)
        # Git cannot trust a file that is as new as the index, and would have every audit read it.
        time.sleep(1.1)
        subprocess.run(["git", "update-index", "-q", "--refresh"], cwd=tree, check=False)
        unit = best(lambda: parse_python(tree)).seconds
        cold = best(lambda: audit([*command, "--no-cache"], tree, scratch))
        timed = audit([*command, "--no-cache", "--timings"], tree, scratch)
        audit(command, tree, scratch)
        warm = best(lambda: audit(command, tree, scratch))
        edited = best(lambda: audit_after_an_edit(command, tree, scratch))
        print(f"{argument}: the unit is {unit:.2f} s")
        print(f"  cold {cold.seconds / unit:.2f}, warm {warm.seconds / unit:.3f},", end=" ")
        print(f"after an edit {edited.seconds / unit:.2f}, peak memory {cold.mebibytes:.0f} MiB")
        print(f"  cold, by phase: {phases(timed, unit)}")
        print(f"  beside: {', '.join(other_tools(tree, scratch, unit, with_sphinx)) or 'nothing'}")


def growth(binary: str) -> None:
    def run_at(files: int, commits: int) -> Run:
        with tempfile.TemporaryDirectory() as folder:
            generate(Path(folder), files, commits)
            return best(lambda: audit([binary, "--no-cache", "--rev", "main"], Path(folder), Path(folder)))

    small = run_at(1, 1)
    print(f"1x: {small.seconds:.2f} s, {small.mebibytes:.0f} MiB")
    for files, commits in ((10, 1), (1, 10), (10, 10)):
        run = run_at(files, commits)
        print(f"{files}x files, {commits}x commits:", end=" ")
        print(f"time {run.seconds / small.seconds:.1f}x, memory {run.mebibytes / small.mebibytes:.1f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("repositories", nargs="*", metavar="REPO[=PROFILE]")
    parser.add_argument("--binary", type=Path, default=Path("build/check-docs"))
    parser.add_argument("--sphinx", action="store_true", help="also time Sphinx, which runs each repository's conf.py")
    parser.add_argument("--growth", action="store_true")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    binary = str(arguments.binary.resolve())
    for repository in arguments.repositories:
        compare(binary, repository, arguments.sphinx)
    if arguments.growth:
        growth(binary)


if __name__ == "__main__":
    main()
