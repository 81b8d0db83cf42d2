"""A small repository for the tests of the language server and the daemon."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

CODE = 'def water_all_beds(\n    litres: float = 2.5,\n) -> None:\n    """Opens each valve in turn."""\n'
PAGE = "# Garden\n\nCall `water_all_beds` at dawn.\n"


class GardenTest(unittest.TestCase):
    def setUp(self) -> None:
        self.binary = os.environ["CHECK_DOCS_BINARY"]
        folder = tempfile.TemporaryDirectory(prefix="garden é ")
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name).resolve()
        self.write("garden/pump.py", CODE)
        self.write("README.md", PAGE)
        self.git("init", "--initial-branch=main")
        self.commit()

    def write(self, path: str, text: str) -> None:
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_bytes(text.encode())

    def git(self, *arguments: str) -> None:
        subprocess.run(["git", *arguments], cwd=self.root, check=True, capture_output=True)

    def commit(self) -> None:
        self.git("add", "--all")
        self.git("commit", "--message=Tend the garden")
