#!/usr/bin/env python3
"""Plants faults, one at a time, in a scratch clone of a repository, and counts those that `--base` reports.

Each fault renames or removes something that the docs name, and leaves the docs' mentions as they were. The candidates
are found without check-docs, so that what it cannot see still counts. Options after `--` go to check-docs.
"""

import argparse
import ast
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Finding = dict[str, Any]
Texts = dict[str, str]

DOC = (".md", ".mdx", ".rst")
CPP = (".h", ".hh", ".hpp", ".hxx", ".inl", ".cuh", ".cc", ".cpp", ".cxx", ".cu")
RECORD = re.compile(r"change|history|news|release|migrat|upgrad|blog|whats.?new", re.IGNORECASE)
NOT_PRODUCT = re.compile(r"(^|/)(test\w*|docs?\w*|examples?|bench\w*|scripts|third.?party|ext\w*|vendor\w*|\.\w+)/")
# The pages of a project that is copied in are not this project's docs, and nor are a test's snapshots.
BUNDLED = re.compile(r"(^|/)(third.?party|3rd.?party|_?vendor\w*|[\w-]+-\d+\.\d+\.\d+|_*snapshots_*|fixtures)/")
CODE_SPAN = re.compile(r"(?<!`)``?([^`\n]+)``?(?!`)")
NAMED = re.compile(r"^(?!std::)[~\w.:]*?(\w+)(?:<.*>)?(?:\(.*\))?$")
CPP_NOISE = re.compile(r"//[^\n]*|/\*.*?\*/|\"(?:\\.|[^\"\\\n])*\"|'(?:\\.|[^'\\\n])'", re.DOTALL)
CPP_CLASS = re.compile(r"\b(?:class|struct)\s+(?:[A-Z_]+\s+)?(?!final\b)(\w+)\s*(?:final\s*)?(?::(?!:)[^;{}()]*)?\{")
# A type, a name that may be qualified, parameters, and what may stand between those and a body.
CPP_FUNCTION = re.compile(
    r"(?<!\breturn)(?<!\belse)(?<!\bnew)(?<=[\w>*&])[\s*&]+(?:\w+::)*(\w+)\((?:[^;{}()]|\([^;{}()]*\))*\)"
    r"(?:\s*(?:const|noexcept|override|final|[A-Z_]+\b|&))*\s*(?:->[^;{}]*)?\{"
)
VARIABLE = re.compile(r"""(?:getenv\(|environ\.get\(|environ\[)["']([A-Z]+_\w+)""")


@dataclass
class Fault:
    kind: str
    name: str  # a finding must hold this to count
    edits: dict[str, str | None]  # None deletes the file


def git(clone: Path, *arguments: str) -> str:
    run = subprocess.run(["git", "-C", clone, *arguments], check=False, capture_output=True, text=True)
    if run.returncode != 0:
        raise SystemExit(f"git {arguments[0]} failed: {run.stderr.strip()}")
    return run.stdout


def read_texts(clone: Path) -> Texts:
    texts = {}
    for path in git(clone, "ls-files", "-z").split("\0"):
        if (clone / path).is_file() and not (clone / path).is_symlink():
            try:
                texts[path] = (clone / path).read_bytes().decode()
            except UnicodeDecodeError:
                continue
    return texts


def shuffled(names: set[str], seed: int) -> list[str]:
    return random.Random(seed).sample(sorted(names), len(names))


class Planter:
    def __init__(self, texts: Texts, seed: int) -> None:
        self.texts = texts
        self.seed = seed
        own = {path: text for path, text in texts.items() if not BUNDLED.search(path)}
        self.pages = {path: text for path, text in own.items() if path.endswith(DOC) and not RECORD.search(path)}
        self.code = {path: text for path, text in texts.items() if not path.endswith((*DOC, ".ipynb", ".svg"))}
        self.product = {path: text for path, text in self.code.items() if not NOT_PRODUCT.search(path)}
        self.spans = [span for text in self.pages.values() for span in CODE_SPAN.findall(text)]
        self.named = {name for span in self.spans for name in re.findall(NAMED, span)}
        self.cpp = [CPP_NOISE.sub(" ", text) for path, text in self.product.items() if path.endswith(CPP)]
        self.definitions = list(self.python_definitions())

    def python_definitions(self) -> Iterator[tuple[str, ast.FunctionDef | ast.ClassDef]]:
        for path, text in self.product.items():
            try:
                nodes = ast.walk(ast.parse(text)) if path.endswith(".py") else iter(())
            except SyntaxError:
                continue
            yield from ((path, node) for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef))

    def in_python(self, node_type: type) -> set[str]:
        return {node.name for _, node in self.definitions if isinstance(node, node_type)}

    def in_cpp(self, definition: re.Pattern[str]) -> set[str]:
        return {name for text in self.cpp for name in definition.findall(text)}

    def documented(self, names: set[str]) -> list[str]:
        """Names of several words only: `get` in a code span need not be ours, and cannot be renamed as text."""
        return shuffled({name for name in names & self.named if re.search(r"^[^_].*(_.|[a-z][A-Z])", name)}, self.seed)

    def rename(self, kind: str, name: str) -> Fault:
        word = re.compile(rf"\b{name}\b")
        new = name + ("_NEXT" if name.isupper() else "_next" if name.islower() else "Next")
        return Fault(kind, name, {path: word.sub(new, text) for path, text in self.code.items() if word.search(text)})

    def renamed(self, kind: str, names: set[str]) -> Iterator[Fault]:
        return (self.rename(f"{kind} renamed", name) for name in self.documented(names))

    def removed_definitions(self) -> Iterator[Fault]:
        """Its callers go over to another name, as they would have to."""
        counts = Counter(node.name for _, node in self.definitions)
        homes = {node.name: (path, node) for path, node in self.definitions if counts[node.name] == 1}
        for name in reversed(self.documented(self.in_python(ast.stmt))):
            if name in homes:
                path, node = homes[name]
                fault = self.rename("definition removed", name)
                lines = (fault.edits[path] or "").split("\n")
                first = min(part.lineno for part in [node, *node.decorator_list])
                lines[first - 1 : node.end_lineno] = [" " * node.col_offset + "pass"]
                fault.edits[path] = "\n".join(lines)
                yield fault

    def renamed_parameters(self) -> Iterator[Fault]:
        """Those that a page passes by keyword to a function or class of ours."""
        prose = "\n".join(self.pages.values())
        names = set()
        for _, node in self.definitions:
            constructors = [part for part in node.body if isinstance(part, ast.FunctionDef) and part.name == "__init__"]
            for function in [node] if isinstance(node, ast.FunctionDef) else constructors:
                calls = re.findall(rf"\b{node.name}\(([^()]*)", prose) if node.name + "(" in prose else []
                passed = set(re.findall(r"(\w+_\w+)=", " ".join(calls)))
                names |= passed & {argument.arg for argument in function.args.args + function.args.kwonlyargs}
        return (self.rename("parameter renamed", name) for name in shuffled(names, self.seed))

    def renamed_variables(self) -> Iterator[Fault]:
        names = {name for text in self.product.values() for name in VARIABLE.findall(text)}
        names &= {word for span in self.spans for word in re.findall(r"\w+", span)}
        return (self.rename("variable renamed", name) for name in shuffled(names, self.seed))

    def links(self) -> Iterator[tuple[str, str]]:
        for page, text in self.pages.items():
            for path, fragment in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", text):
                if path or fragment:
                    yield os.path.normpath(Path(page).parent / path) if path else page, fragment

    def moved_files(self) -> Iterator[Fault]:
        paths = {span for span in self.spans if "/" in span} | {path for path, _ in self.links()}
        paths -= {path for path, fragment in self.links() if fragment}
        for index, path in enumerate(shuffled(paths & self.texts.keys(), self.seed)):
            old = Path(path)
            if index % 2:
                yield Fault("file removed", old.stem, {path: None})
            else:
                yield Fault("file renamed", old.stem, {path: None, str(old.with_stem("moved")): self.texts[path]})

    def renamed_headings(self) -> Iterator[Fault]:
        targets = {f"{path}#{fragment}" for path, fragment in self.links() if fragment and path in self.pages}
        for target in shuffled(targets, self.seed):
            path, fragment = target.rsplit("#", 1)
            heading = re.compile(rf"^(#+ ){fragment.replace('-', '[ -]')}$", re.IGNORECASE | re.MULTILINE)
            text, count = heading.subn(r"\1Another title", self.pages[path])
            # An anchor that is spelled out beside the heading would keep the link working.
            text = re.sub(rf"""\b(name|id)=(["']){fragment}\2""", r'\1="another-title"', text)
            if count == 1:
                yield Fault("heading renamed", fragment, {path: text})

    def faults(self, count: int) -> Iterator[Fault]:
        for family in (
            self.renamed("Python function", self.in_python(ast.FunctionDef)),
            self.renamed("Python class", self.in_python(ast.ClassDef)),
            self.renamed("C++ function", self.in_cpp(CPP_FUNCTION)),
            self.renamed("C++ class", self.in_cpp(CPP_CLASS)),
            self.removed_definitions(),
            self.renamed_parameters(),
            self.renamed_variables(),
            self.moved_files(),
            self.renamed_headings(),
        ):
            yield from (fault for _, fault in zip(range(count), family, strict=False))


def new_findings(clone: Path, fault: Fault, command: list[str]) -> list[Finding]:
    for path, text in fault.edits.items():
        if text is None:
            (clone / path).unlink()
        else:
            (clone / path).write_bytes(text.encode())
    options = ["--repo", str(clone), "--base", "HEAD", "--format", "json"]
    run = subprocess.run(command + options, check=False, capture_output=True, text=True)
    if run.returncode not in (0, 1):
        sys.exit(f"check-docs ended with {run.returncode} on {fault.kind}, {fault.name}: {run.stderr}")
    git(clone, "checkout", "--quiet", ".")
    git(clone, "clean", "--quiet", "--force", "-x")
    return [finding for finding in json.loads(run.stdout)["findings"] if finding["severity"] != "info"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repo", required=True)
    parser.add_argument("--count", type=int, default=10, help="the most faults of each kind")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--binary", default="build/check-docs")
    parser.add_argument("options", nargs="*")
    arguments = parser.parse_args()

    planted: Counter[str] = Counter()
    reported: Counter[str] = Counter()
    unrelated = 0
    with tempfile.TemporaryDirectory() as folder:
        clone = Path(folder)
        git(Path.cwd(), "clone", "--quiet", "--shared", arguments.repo, folder)
        for fault in Planter(read_texts(clone), arguments.seed).faults(arguments.count):
            findings = new_findings(clone, fault, [arguments.binary, *arguments.options])
            others = [one for one in findings if fault.name not in f"{one['message']} {one['evidence']}"]
            planted[fault.kind] += 1
            reported[fault.kind] += len(others) < len(findings)
            unrelated += len(others)
            if len(others) == len(findings):
                print(f"missed: {fault.kind}, {fault.name}", flush=True)
            for other in others:
                print(f"unrelated to {fault.name}: {other['file']}:{other['line']} {other['message']}", flush=True)
    for kind, count in planted.items():
        print(f"{kind}: {reported[kind]} of {count}")
    print(f"Reported {reported.total()} of {planted.total()}. Unrelated new findings: {unrelated}.")


if __name__ == "__main__":
    main()
