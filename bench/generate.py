"""A made-up repository that at scale 1 has about 550 files, 3 MB of Python and 1,000 commits."""

from __future__ import annotations

import random
import subprocess
from pathlib import Path

MODULES = 440
FUNCTIONS = 24
PAGES = 110
COMMITS = 1000
WORDS = ["clay", "glaze", "shelf", "cone", "batch", "ramp", "soak", "vent", "slip", "kiln", "mould", "flux"]


def module_text(names: list[str]) -> str:
    body = "".join(f"    total += amount * {step} - rate / {step + 1}\n" for step in range(4))
    doc = '    """Weigh it.\n\n    Args:\n        amount: How much.\n    """\n'
    return "".join(f"def {name}(amount, rate=1):\n{doc}    total = 0\n{body}    return total\n\n\n" for name in names)


def page_text(number: int, pages: int, modules: list[list[str]], dice: random.Random) -> str:
    text = f"# Page {number}\n\n"
    for section in range(16):
        module = dice.randrange(len(modules))
        name = dice.choice(modules[module])
        text += f"## Part {section}\n\nCall `{name}` from `kiln/part{module}.py`, then read "
        text += f"[on](page{dice.randrange(pages)}.md#part-{section}).\n\n"
        text += f"```python\nfrom kiln.part{module} import {name}\n\n{name}(3, rate=2)\n```\n\n"
    return text


def commit(number: int, files: dict[str, str]) -> str:
    text = f"commit refs/heads/main\ncommitter bench <bench@example.org> {1700000000 + number} +0000\ndata 6\nChange\n"
    return text + "".join(f"M 644 inline {path}\ndata {len(content)}\n{content}\n" for path, content in files.items())


def generate(folder: Path, file_scale: int, commit_scale: int) -> None:
    """Each commit renames one function and leaves the docs alone."""
    dice = random.Random(1)

    def new_name() -> str:
        return "_".join(dice.sample(WORDS, 3)) + f"_{dice.randrange(10**6)}"

    modules = [[new_name() for _ in range(FUNCTIONS)] for _ in range(MODULES * file_scale)]
    pages = PAGES * file_scale
    start = {f"kiln/part{number}.py": module_text(names) for number, names in enumerate(modules)}
    start |= {f"docs/page{number}.md": page_text(number, pages, modules, dice) for number in range(pages)}
    stream = [commit(0, {"kiln/__init__.py": "", **start})]
    for number in range(1, COMMITS * commit_scale):
        module = dice.randrange(len(modules))
        modules[module][dice.randrange(FUNCTIONS)] = new_name()
        stream.append(commit(number, {f"kiln/part{module}.py": module_text(modules[module])}))
    subprocess.run(["git", "init", "--quiet", "--bare", "--initial-branch=main", str(folder)], check=True)
    subprocess.run(["git", "fast-import", "--quiet"], cwd=folder, input="".join(stream), text=True, check=True)
