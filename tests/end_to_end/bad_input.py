"""Files that a stranger might write: each is survived in 2 GiB, and the rest of the audit stays whole."""

import json
import os
import resource
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BINARY = sys.argv.pop(1)
MIB = 1 << 20


def laughs():
    levels = [f"l{n + 1}: &l{n + 1} [{', '.join([f'*l{n}'] * 9)}]" for n in range(12)]
    return "site_name: kiln\nl0: &l0 [x]\n" + "\n".join(levels) + "\nnav: *l12\n"


def entities():
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 9}">' for n in range(12))
    outside = '<!ENTITY file SYSTEM "file:///no/such/file">'
    return f'<!DOCTYPE svg [<!ENTITY e0 "ha">{levels}{outside}]><svg><text>&e12; &file;</text></svg>'


# These pass a limit, and the report must name them.
SKIPPED = {
    "huge.md": "word " * (2 * MIB),
    "huge.rst": "word " * (2 * MIB),
    "kiln/__init__.py": "def fire(a):\n    pass\n" + "x = 1\n" * MIB,
    "wide.md": "|a" * 3000 + "|\n" + "|-" * 3000 + "|\n" + "|\n" * 3000,
    "wide.rst": "+-" * 3000 + "+\n" + "|a" * 3000 + "|\n" + "+-" * 3000 + "+\n",
    "deep.md": ">" * 50000 + " a\n",
    "deep.rst": "".join(" " * n + "a\n\n" for n in range(1500)),
}

SURVIVED = {
    "brackets.md": "![[]()" * 50000,
    "definition.md": "[a]: " + "x" * 50000 + "\n\n" + "[a] " * 20000,
    "spans.md": "`kiln.fire_it` " * 30000,
    "paths.md": "`kiln/wood_fire.py` " * 20000,
    "lines.md": "`kiln/heat.py:9` " * 20000,
    "versions.md": "Requires Python 3.6+ " * 20000,
    "headings.md": "# a\n" * 50000 + "[a](#a-49999)\n",
    "links.md": "[a](gone.md) " * 20000,
    "tags.md": "<div>" * 100000,
    "stars.md": "*a **b " * 100000,
    "fences.md": "```python\nimport kiln\nkiln.fire(1)\n```\n" * 5000,
    "calls.md": "```python\nimport kiln\n" + "kiln.fire(" * 20000 + ")" * 20000 + "\n```\n",
    "commands.md": "```sh\n" + "cd kiln && python heat.py --x; " * 20000 + "\n```\n",
    "tree.md": "```\nkiln/\n" + "├── wood_fire.py\n" * 20000 + "```\n",
    "roles.rst": ":func:`a " * 100000,
    "directives.rst": ".. function:: kiln.fire(a)\n\n" * 20000,
    "docs/loop.rst": ".. include:: loop.rst\n\n.. include:: ../../../outside\n",
    "deep.ipynb": "[" * 200000,
    "deep.svg": "<g>" * 200000,
    "entities.svg": entities(),
    "mkdocs.yml": laughs(),
    "pyproject.toml": "a = " + "[" * 100000,
    "kiln/heat.py": "import os\nos.getenv('A')\nx = [" + "1," * (MIB // 2) + "]\n",
    "kiln/remarks.py": "import os\ndef f():\n    os.getenv('B')\n" + "    # a\n" * 100000,
    "kiln/nest.py": "import os\nos.getenv(" + "(" * 100000,
    "kiln/nest.cu": "__global__ void k() { getenv(0); " + "{" * 100000,
    "CMakeLists.txt": "option(" * 100000,
    ".gitignore": "*a" * 40 + "b\n",
    "line\nend\x1b[2J.md": "[a](gone.md)\n",
    os.fsdecode(b"\xff\xfe.md"): "[a](gone.md)\n",
}


def cap_memory():
    # The sanitizers reserve terabytes of address space.
    if b"_init" not in subprocess.run(["grep", "-aom1", "__[at]san_init", BINARY], capture_output=True).stdout:
        resource.setrlimit(resource.RLIMIT_AS, (2048 * MIB, 2048 * MIB))


class BadInput(unittest.TestCase):
    def audit(self, files, links=(), form="json"):
        with tempfile.TemporaryDirectory() as folder:
            files = {
                "README.md": "[a](absent.md)\n\nCall `kiln.fire`.\n",
                "docs/conf.py": "",
                "kiln/__init__.py": "def fire(a):\n    pass\n",
                **files,
            }
            for name, content in files.items():
                Path(folder, name).parent.mkdir(exist_ok=True)
                Path(folder, name).write_text(content, encoding="utf-8")
            for name, target in links:
                Path(folder, name).symlink_to(target)
            command = [BINARY, "--repo", folder, "--format", form, "--no-cache", "--jobs", "2"]
            done = subprocess.run(command, capture_output=True, preexec_fn=cap_memory, timeout=120)
        self.assertEqual(done.returncode, 1, done.stderr[-500:])
        self.assertIn(b"absent.md", done.stdout)
        self.assertNotIn(b"\x1b", done.stdout + done.stderr)
        return done

    def test_what_passes_a_limit_is_named(self):
        for name, content in SKIPPED.items():
            with self.subTest(name):
                done = self.audit({name: content})
                self.assertIn(name, [gap["what"] for gap in json.loads(done.stdout)["not_checked"]])
                self.assertIn(name.encode(), done.stderr)

    def test_the_rest_is_survived(self):
        for name, content in SURVIVED.items():
            with self.subTest(ascii(name)):
                json.loads(self.audit({name: content}).stdout)

    def test_symlinks_lead_nowhere(self):
        with tempfile.NamedTemporaryFile("w", suffix=".md") as outside:
            outside.write("[a](leaked.md)\n")
            outside.flush()
            links = [("a.md", "b.md"), ("b.md", "a.md"), ("up", "."), ("out.md", outside.name)]
            done = self.audit({"c.md": "[a](a.md) [b](up/up/c.md)\n\n```{include} out.md\n```\n"}, links)
        self.assertNotIn(b"leaked", done.stdout)

    def test_a_name_stays_text_in_every_format(self):
        name = "x\n::error::<script>\x1b[2J.md"
        for form in ("text", "markdown", "github", "junit", "sarif", "gitlab"):
            with self.subTest(form):
                out = self.audit({name: "[a](gone.md)\n"}, form=form).stdout
                self.assertNotIn(b"\n::error::<", out)
                if form in ("markdown", "junit"):
                    self.assertNotIn(b"<script>", out)


if __name__ == "__main__":
    unittest.main()
