// A small repository with something for each view.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const binary = String(process.env.CHECK_DOCS_BINARY);
export const markup = "</script><!--<img src=x onerror=alert(1)>";

const files = {
  "kiln/__init__.py": "",
  "kiln/oven.py": `import os
import torch

HEAT = os.environ.get("KILN_HEAT", "900")

class Oven: ...

@torch.library.custom_op("kiln::bake", device_types="cpu")
def bake_pots(pots): ...

@torch.library.custom_op("kiln::glaze", device_types="cpu")
def glaze_pots(pots): ...

@lowers(torch.ops.kiln.bake.default)
def lower_bake(pots): ...

def cool_slowly(): ...
`,
  "kiln/passes.py": `from kiln.oven import Oven

def wedge_clay(): ...
def centre_clay(): ...

class WheelPipeline(Oven):
    steps = [wedge_clay, centre_clay]
`,
  "tests/test_oven.py": "from kiln.oven import bake_pots\n\ndef test_bake():\n    bake_pots([])\n",
  "README.md": "# Kiln\n\nSet `KILN_HEAT`, run `wedge_clay`, then call `cool_slowly`.\n\nAsk at [the shed](shed.md).\n\nSee vault.kiln.example.\n",
  "docs/<b>.md": `# Odd\n\n\`${markup}\`\n`,
  "docs/index.rst": "Kiln\n====\n\n.. toctree::\n\n   guide/graph\n   guide/ops\n",
  "docs/guide/graph.rst": "Graph\n=====\n\n.. _graph:\n\n.. check-docs-explorer::\n   :view: configuration\n",
  "docs/guide/ops.rst": "Ops\n===\n\nSee :ref:`the graph <graph>`.\n\n.. check-docs-coverage::\n",
  "docs/conf.py": `extensions = ["check_docs"]\ncheck_docs_binary = ${JSON.stringify(binary)}\n`,
  "check-docs.toml": `
expectation = { files = "docs/*.md", forbid = '</script>[^\`]*' }
sensitive-content = { files = "README.md", forbid = 'vault\\.kiln\\.example' }

[graph]
short-class-ids = true

[[graph.mapping]]
set = { files = "kiln", steps-of = "*Pipeline" }
node = { id = "pass::{owner}", type = "pass_group" }
relationship = "contains_pass"
target = { id = "passfn::{written}", type = "pass_function", label = "{name}" }
ordered = true

[[graph.mapping]]
set = { files = "kiln", call = "lowers", rewrite = { '^torch.ops.' = "" } }
node = { id = "op::{name}", type = "op" }
relationship = "lowered_by"
target = { id = "lowering::{owner}", type = "lowering" }
`,
};

export class Kiln {
  scratch = mkdtempSync(join(tmpdir(), "kiln-"));
  root = join(this.scratch, "repo");
  options = { cwd: this.root, encoding: /** @type {const} */ ("utf8") };

  constructor() {
    for (const [path, text] of Object.entries(files)) this.write(path, text);
    this.git("init", "--quiet", "--initial-branch=main");
    this.git("remote", "add", "origin", "git@gitlab.example:potters/kiln.git");
    this.git("add", "--all");
    this.git("commit", "--quiet", "--message=Build the kiln");
  }

  /** @param {string} path @param {string} text */
  write(path, text) {
    mkdirSync(dirname(join(this.root, path)), { recursive: true });
    writeFileSync(join(this.root, path), text);
  }

  /** @param {keyof typeof files} path @param {string} before @param {string} after */
  edit(path, before, after) {
    this.write(path, files[path].replace(before, after));
  }

  /** @param {...string} words */
  git(...words) {
    return execFileSync("git", words, this.options).trim();
  }

  /** @param {...string} words */
  checkDocs(...words) {
    return execFileSync(binary, words, { ...this.options, stdio: "pipe", maxBuffer: Infinity });
  }

  remove() {
    rmSync(this.scratch, { recursive: true });
  }
}
