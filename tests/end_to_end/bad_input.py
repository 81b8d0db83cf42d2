"""Files that a stranger might write: each is survived in 2 GiB and 10 s, and the rest of the audit stays whole."""

import json
import os
import random
import re
import resource
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

BINARY = os.environ["CHECK_DOCS_BINARY"]
MIB = 1 << 20
Outcome = subprocess.CompletedProcess[bytes]

BASE = {
    "README.md": "[a](absent.md)\n\nCall `kiln.fire`.\n",
    "docs/conf.py": "",
    "kiln/__init__.py": "def fire(a):\n    pass\n",
}


def laughs() -> str:
    levels = [f"l{n + 1}: &l{n + 1} [{', '.join([f'*l{n}'] * 9)}]" for n in range(12)]
    return "site_name: kiln\nl0: &l0 [x]\n" + "\n".join(levels) + "\nnav: *l12\n"


def entities() -> str:
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 9}">' for n in range(12))
    outside = '<!ENTITY file SYSTEM "file:///no/such/file">'
    return f'<!DOCTYPE svg [<!ENTITY e0 "ha">{levels}{outside}]><svg><text>&e12; &file;</text></svg>'


# These pass a limit, and the report must name them.
SKIPPED = {
    "huge.md": "word " * (2 * MIB),
    "huge.rst": "word " * (2 * MIB),
    "kiln/__init__.py": "def fire(a):\n    pass\n" + "x = 1\n" * MIB,
    "kiln/unused.cu": "int x;\n" * MIB,
    "wide.md": "|a" * 3000 + "|\n" + "|-" * 3000 + "|\n" + "|\n" * 3000,
    "wide.rst": "+-" * 3000 + "+\n" + "|a" * 3000 + "|\n" + "+-" * 3000 + "+\n",
    "deep.md": ">" * 50000 + " a\n",
    "deep.rst": "".join(" " * n + "a\n\n" for n in range(1500)),
    "tabs.md": ":::{note}\n" * 20000,
    "marks.md": "*a* " * (2 * MIB - 1),
    "items.md": "- a\n" * (2 * MIB - 1),
    "marks.rst": "a_ " * (2 * MIB),
    "blocks.rst": "* a\n" * (2 * MIB - 1),
    "links.md": "[a](gone.md) " * 20000,
    "deep.ipynb": "[" * 200000,
    "deep.svg": "<text/>" + "<g>" * 200000,
    "docs/mkdocs.yml": "site_name: kiln\nnav:\n" + "- a.md\n" * MIB,
    "nul.md": "a\0",
    "mkdocs.yml": "site_name: kiln\nnav: " + "[" * 100000,
    "pyproject.toml": "a = " + "[" * 100000,
}

SURVIVED = {
    "brackets.md": "![[]()" * 50000,
    "definition.md": "[a]: " + "x" * 50000 + "\n\n" + "[a] " * 20000,
    "spans.md": "`kiln.fire_it` " * 30000,
    "paths.md": "`kiln/wood_fire.py` " * 20000,
    "lines.md": "`kiln/heat.py:9` " * 20000,
    "versions.md": "Requires Python 3.6+ " * 20000,
    "headings.md": "# a\n" * 50000 + "[a](#a-49999)\n",
    "tags.md": "<div>" * 100000,
    "stars.md": "*a **b " * 100000,
    "fences.md": "```python\nimport kiln\nkiln.fire(1)\n```\n" * 5000,
    "calls.md": "```python\nimport kiln\n" + "kiln.fire(" * 20000 + ")" * 20000 + "\n```\n",
    "commands.md": "```sh\n" + "cd kiln && python heat.py --x; " * 20000 + "\n```\n",
    "tree.md": "```\nkiln/\n" + "├── wood_fire.py\n" * 20000 + "```\n",
    "roles.rst": ":func:`a " * 100000,
    "directives.rst": ".. function:: kiln.fire(a)\n\n" * 20000,
    "docs/loop.rst": ".. include:: loop.rst\n\n.. include:: ../../../outside\n",
    "nested.svg": "<g>" * 200000 + "<text>a</text>" + "</g>" * 200000,
    "entities.svg": entities(),
    "mkdocs.yml": laughs(),
    "kiln/heat.py": "import os\nos.getenv('A')\nx = [" + "1," * (MIB // 2) + "]\n",
    "kiln/remarks.py": "import os\ndef f():\n    os.getenv('B')\n" + "    # a\n" * 100000,
    "kiln/nest.py": "import os\nos.getenv(" + "(" * 100000,
    "kiln/nest.cu": "__global__ void k() { getenv(0); " + "{" * 100000,
    "kiln/ops.py": "import torch\n" + "".join(f"torch.library.define('kiln::a{n}', '')\n" for n in range(5000)),
    "kiln/skipped.cu": "void k() { getenv(0); }\n" + "@param " * 150000,
    "angles.md": "```cpp\n" + "a<" * 500000 + "\n```\n",
    "CMakeLists.txt": "option(" * 100000,
    ".gitignore": "*a" * 40 + "b\n",
    "line\nend\x1b[2J.md": "[a](gone.md)\n",
    os.fsdecode(b"\xff\xfe.md"): "[a](gone.md)\n",
}


FORMATS = ("text", "markdown", "json", "sarif", "github", "gitlab", "junit", "html", "patch")
# The sanitizers reserve terabytes of address space, and are many times slower.
IS_SANITIZED = re.search(rb"__[at]san_init", Path(BINARY).read_bytes()) is not None


def cap() -> None:
    if not IS_SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (2048 * MIB, 2048 * MIB))
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


def gaps(done: Outcome) -> list[str]:
    return [gap["what"] for gap in json.loads(done.stdout)["not_checked"]]


class Repository(unittest.TestCase):
    """A folder with one true fault, which every audit must still find."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.outside = Path(folder.name)
        self.root = self.outside / "repository"
        self.write(BASE)

    def write(self, files: dict[str, str]) -> None:
        for name, content in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(content, encoding="utf-8")

    def git(self, *arguments: str, feed: str = "") -> str:
        command = ["git", "-C", str(self.root), *arguments]
        return subprocess.run(command, input=feed, check=True, capture_output=True, text=True).stdout.strip()

    def run_capped(self, *options: str, form: str = "json") -> Outcome:
        command = [BINARY, "--repo", str(self.root), "--format", form, "--no-cache", "--jobs", "2", *options]
        done = subprocess.run(command, capture_output=True, preexec_fn=cap, timeout=900)
        self.assertNotIn(b"\x1b", done.stdout + done.stderr)
        self.assertNotRegex(done.stderr, rb"Sanitizer|runtime error")
        return done

    def audit(self, *options: str, form: str = "json") -> Outcome:
        done = self.run_capped(*options, form=form)
        self.assertEqual(done.returncode, 1, done.stderr[-500:])
        self.assertTrue(b"absent.md" in done.stdout or form == "patch", done.stderr[-500:])
        return done

    def audit_with(self, name: str, content: str) -> Outcome:
        shutil.rmtree(self.root)
        self.write({**BASE, name: content})
        return self.audit()


class Files(Repository):
    def test_what_passes_a_limit_is_named(self) -> None:
        for name, content in SKIPPED.items():
            with self.subTest(name):
                done = self.audit_with(name, content)
                self.assertIn(name, gaps(done))
                self.assertIn(name.encode(), done.stderr)

    def test_the_rest_is_survived(self) -> None:
        for name, content in SURVIVED.items():
            with self.subTest(ascii(name)):
                json.loads(self.audit_with(name, content).stdout)

    def test_code_that_is_nested_too_deeply_is_named(self) -> None:
        name = "kiln/__init__.py"
        self.assertIn(name, gaps(self.audit_with(name, BASE[name] + "x = " + "(" * 300 + ")" * 300)))
        self.assertNotIn(name, gaps(self.audit_with(name, BASE[name] + "x = " + "1 + " * 300 + "1")))

    def test_a_file_larger_than_memory_is_not_read(self) -> None:
        for name in ("vast.md", "vast.py"):
            self.write({name: "a\n" * 8000})
            os.truncate(self.root / name, 1000 * MIB)
        self.assertIn("vast.md", gaps(self.audit()))

    def test_a_skipped_source_file_still_shows_its_words(self) -> None:
        self.write({"kiln/old.py": "def raise_damper():\n    pass\n", "use.md": "Call `raise_damper()`.\n"})
        self.git("init")
        self.git("add", ".")
        self.git("commit", "-m", "Start")
        (self.root / "kiln/old.py").unlink()
        self.assertIn(b"raise_damper", self.audit().stdout)
        self.write({"kiln/new.py": "x = 1\n" * MIB + "def raise_damper():\n    pass\n"})
        self.assertNotIn(b"raise_damper", self.audit().stdout)

    def test_includes_may_form_cycles(self) -> None:
        self.write({f"docs/{a}.rst": f".. include:: {b}.rst\n" * 3 for a, b in ("ab", "bc", "ca")})
        self.write({f"docs/{a}.md": f'```{{include}} {b}.md\n```\n\n--8<-- "{b}.md"\n' for a, b in ("de", "ed")})
        self.write({"docs/index.rst": ".. toctree::\n\n   index\n   a\n   d\n"})
        self.audit()

    def test_nothing_leads_out_of_the_repository(self) -> None:
        (self.outside / "secret.md").write_text("# Leaked\n\n[a](leaked.md)\n")
        links = {"a.md": "b.md", "b.md": "a.md", "loop": ".", "up": "..", "out.md": f"{self.outside}/secret.md"}
        for name, target in links.items():
            (self.root / name).symlink_to(target)
        os.mkfifo(self.root / "pipe.md")
        targets = ("a.md", "loop/loop/c.md", "out.md", "up/secret.md", "../secret.md", "pipe.md")
        self.write({"c.md": "".join(f"[a]({to}#leak)\n\n```{{include}} {to}\n```\n\n" for to in targets)})
        self.assertNotIn(b"leaked", self.audit().stdout.lower())

    def test_audited_text_stays_text_in_every_format(self) -> None:
        markup = "<script>alert(1)<\\/script><img src=x>\x1b[2J\u202e![b](c)"
        self.write({f"x\n::error::{markup.replace('/', '')}\r::error::.md": "[a](gone.md)\n"})
        self.write({"page.md": f"[a](gone.md?&#10;::error::&lt;script&gt;alert&#27;[2J) ``` </script>{markup}\n"})
        for form in FORMATS:
            with self.subTest(form):
                done = self.audit(form=form)
                self.assertNotRegex(done.stdout + b"\n" + done.stderr, rb"[\r\n]\s*::error::")
                if form in ("text", "markdown", "github"):
                    self.assertNotIn("\u202e".encode(), done.stdout)
                # In Markdown, a code span is text.
                shown = re.sub(rb"(`+).*?\1", b"", done.stdout) if form == "markdown" else done.stdout
                if form in ("markdown", "junit", "html"):
                    self.assertNotRegex(shown, rb"(?<!\\)<(script>alert|img src=x)")
                if form == "markdown":
                    self.assertNotIn(b"![b](c)", shown)
                if form == "junit":
                    ElementTree.fromstring(done.stdout)


class Objects(Repository):
    def setUp(self) -> None:
        super().setUp()
        self.git("init")
        for files in ({"kiln/wood.py": "def stoke():\n    pass\n"}, {"fuel.md": "See `kiln/wood.py`.\n"}):
            self.write(files)
            self.git("add", ".")
            self.git("commit", "-m", "Add")
        self.git("rm", "kiln/wood.py")
        self.git("commit", "-m", "Remove")

    def truncate(self, revision: str) -> str:
        name = self.git("rev-parse", revision)
        file = self.root / ".git/objects" / name[:2] / name[2:]
        file.chmod(0o600)
        file.write_bytes(file.read_bytes()[:-6])
        return name

    def test_a_truncated_object_in_a_borrowed_store(self) -> None:
        clone = self.outside / "clone"
        self.git("clone", "--shared", ".", str(clone))
        self.truncate("HEAD:fuel.md")
        self.truncate("HEAD~2")
        self.root = clone
        self.assertIn("fuel.md", gaps(self.audit("--rev", "HEAD")))

    def test_a_truncated_commit_by_its_short_name(self) -> None:
        done = self.run_capped("--rev", self.truncate("HEAD~")[:8])
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"cannot find the revision", done.stderr)

    def test_a_tree_of_a_billion_paths(self) -> None:
        item = f"100644 blob {self.git('rev-parse', 'HEAD:fuel.md')}"
        for _ in range(9):
            tree = self.git("mktree", feed="".join(f"{item}\t{'a' * 48}{n}\n" for n in range(10)))
            item = f"040000 tree {tree}"
        vast = self.git("commit-tree", tree, "-p", "HEAD", "-m", "Grow")
        self.assertIn(b"beyond the limits", self.run_capped("--rev", vast).stderr)
        self.audit("--rev", self.git("commit-tree", "HEAD^{tree}", "-p", vast, "-m", "Shrink"))

    def test_a_damaged_pack_gives_a_report_or_an_error(self) -> None:
        self.git("repack", "-adq")
        whole = {finding["fingerprint"] for finding in json.loads(self.audit("--rev", "HEAD").stdout)["findings"]}
        chance = random.Random(1)
        for suffix in ("pack", "idx"):
            (file,) = (self.root / ".git/objects/pack").glob(f"*.{suffix}")
            file.chmod(0o600)
            sound = file.read_bytes()
            for at in chance.sample(range(len(sound)), 30):
                flipped = sound[:at] + bytes([sound[at] ^ 0xFF]) + sound[at + 1 :]
                file.write_bytes(sound[:at] if at % 5 == 0 else flipped)
                with self.subTest(suffix, at=at):
                    done = self.run_capped("--rev", "HEAD")
                    self.assertIn(done.returncode, (0, 1, 2), done.stderr[-500:])
                    if done.returncode == 2:
                        self.assertIn(b"run `git fsck`", done.stderr)
                    else:
                        self.assertLessEqual({one["fingerprint"] for one in json.loads(done.stdout)["findings"]}, whole)
            file.write_bytes(sound)


if __name__ == "__main__":
    unittest.main()
