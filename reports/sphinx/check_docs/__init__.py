"""A Sphinx extension that shows check-docs' explorer and coverage table, and can make its findings warnings."""

from __future__ import annotations

from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.osutil import relative_uri

from .audit import Audit, CheckDocsError
from .coverage import coverage_table
from .publishing import publishable, secrets_of, tells

logger = logging.getLogger(__name__)

PAGE = "_static/check-docs/explorer.html"
SEVERITIES = ("critical", "warning", "info")
VIEWS = ("findings", "coverage", "operations", "passes", "architecture", "configuration", "docs")
# The builders whose output a browser opens. EPUB and the help formats are HTML too, but run no scripts.
BROWSED = ("html", "dirhtml", "singlehtml", "readthedocs", "readthedocsdirhtml")

audits: WeakKeyDictionary[Sphinx, Audit] = WeakKeyDictionary()


# Directives leave only these placeholders, so that reading needs no audit and a saved doctree holds nothing stale.
class ExplorerNode(nodes.General, nodes.Element):
    pass


class CoverageNode(nodes.General, nodes.Element):
    pass


def users(env: BuildEnvironment) -> dict[str, set[str]]:
    """The directives that each document has."""
    found: dict[str, set[str]] = vars(env).setdefault("check_docs_users", {})
    return found


class ExplorerDirective(SphinxDirective):
    option_spec = {"view": lambda text: directives.choice(text, VIEWS), "height": directives.positive_int}

    def run(self) -> list[nodes.Node]:
        users(self.env).setdefault(self.env.docname, set()).add("explorer")
        return [ExplorerNode(view=self.options.get("view"), height=self.options.get("height", 760))]


class CoverageDirective(SphinxDirective):
    option_spec = {"ops": directives.unchanged_required}

    def run(self) -> list[nodes.Node]:
        users(self.env).setdefault(self.env.docname, set()).add("coverage")
        return [CoverageNode(ops=self.options.get("ops", "*").split())]


def start(app: Sphinx) -> None:
    if app.config.check_docs_warn_on not in ("", *SEVERITIES):
        raise CheckDocsError(f"check_docs_warn_on must be one of {', '.join(SEVERITIES)}")
    audits[app] = Audit(Path(app.confdir), app.config)


def forget_document(app: Sphinx, env: BuildEnvironment, docname: str) -> None:
    users(env).pop(docname, None)


def merge_documents(app: Sphinx, env: BuildEnvironment, docnames: list[str], other: BuildEnvironment) -> None:
    users(env).update({name: used for name, used in users(other).items() if name in docnames})


def warn(app: Sphinx) -> None:
    audit = audits[app]
    wanted = SEVERITIES[: SEVERITIES.index(app.config.check_docs_warn_on) + 1]
    secrets = secrets_of(audit.report)
    for finding in audit.report["findings"]:
        if finding["severity"] not in wanted:
            continue
        text = f"{finding['message']}. {finding['fix']['text']}"
        if tells(finding, secrets):  # build logs are often public
            text = "run check-docs for the details"
        location = f"{audit.root / finding['file']}:{finding['line']}"
        logger.warning("%s: %s", finding["rule"], text, location=location, type="check_docs", subtype=finding["rule"])


def publish(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Runs in every build, since the code may have changed though no document did. Names the documents to rewrite."""
    audit = audits[app]
    if app.config.check_docs_warn_on:
        warn(app)
    page = Path(app.outdir, PAGE)
    if app.builder.name in BROWSED and any("explorer" in used for used in users(env).values()):
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_text(audit.page(publishable(audit.report, app.config.check_docs_show_findings)), encoding="utf-8")
    else:
        page.unlink(missing_ok=True)
    return sorted(name for name, used in users(env).items() if "coverage" in used)


def explorer_frame(app: Sphinx, node: ExplorerNode, docname: str) -> list[nodes.Node]:
    """A frame keeps the theme's styles and the explorer's apart."""
    if app.builder.name not in BROWSED:
        return []
    here = "" if app.builder.name == "singlehtml" else app.builder.get_target_uri(docname)
    address = relative_uri(here, PAGE) + (f"#view={node['view']}" if node["view"] else "")
    markup = (
        f'<iframe class="check-docs-explorer" title="check-docs explorer" src="{address}" '
        f'style="width:100%;height:{node["height"]}px;border:1px solid #8884;border-radius:6px"></iframe>'
        f'<p><a href="{address}">Open the explorer on a page of its own</a></p>'
    )
    return [nodes.raw("", markup, format="html")]


def fill_placeholders(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for explorer in list(doctree.findall(ExplorerNode)):
        replace(explorer, explorer_frame(app, explorer, docname))
    for table in list(doctree.findall(CoverageNode)):
        replace(table, coverage_table(audits[app].report["coverage"]["ops"], table["ops"]))


def replace(placeholder: nodes.Element, content: list[nodes.Node]) -> None:
    # The container inherits any label that stands before the directive.
    placeholder.replace_self(nodes.container("", *content))


def setup(app: Sphinx) -> dict[str, Any]:
    app.require_sphinx("5.0")
    app.add_config_value("check_docs_report", "", "")
    app.add_config_value("check_docs_repository", "", "")
    app.add_config_value("check_docs_binary", "", "")
    app.add_config_value("check_docs_arguments", [], "")
    app.add_config_value("check_docs_show_findings", False, "")
    app.add_config_value("check_docs_warn_on", "", "")
    app.add_directive("check-docs-explorer", ExplorerDirective)
    app.add_directive("check-docs-coverage", CoverageDirective)
    app.connect("builder-inited", start)
    app.connect("env-purge-doc", forget_document)
    app.connect("env-merge-info", merge_documents)
    app.connect("env-updated", publish)
    app.connect("doctree-resolved", fill_placeholders)
    return {"env_version": 1, "parallel_read_safe": True, "parallel_write_safe": True}
