"""The matrix of op by device as a plain docutils table, which every builder can write."""

from __future__ import annotations

from fnmatch import fnmatchcase

from docutils import nodes

from .publishing import Json

HEADINGS = {"any": "Any device", "none": "No implementation"}
KEY = "Backed means that a test reaches the op, not that the test passes."


def row_of(*cells: nodes.Node) -> nodes.row:
    return nodes.row("", *(nodes.entry("", nodes.paragraph("", "", cell)) for cell in cells))


def status_of(cell: Json | None) -> nodes.Text:
    if not cell:
        return nodes.Text("")
    return nodes.Text(f"{cell['status']} ({', '.join(cell['dtypes'])})" if cell["dtypes"] else cell["status"])


def coverage_table(cells: list[Json], globs: list[str]) -> list[nodes.Node]:
    rows: dict[tuple[str, str, int], dict[str, Json]] = {}
    for cell in cells:
        if any(fnmatchcase(cell["op"], glob) for glob in globs):
            rows.setdefault((cell["op"], cell["file"], cell["line"]), {})[cell["device"]] = cell
    if not rows:
        return [nodes.paragraph(text="No ops or kernels found.")]

    devices = sorted({device for row in rows.values() for device in row})
    headings = ["Op", *(HEADINGS.get(device, device.upper()) for device in devices)]
    body = [
        row_of(nodes.literal(text=op), *(status_of(row.get(device)) for device in devices))
        for (op, _, _), row in rows.items()
    ]
    group = nodes.tgroup(cols=len(headings))
    group.extend(nodes.colspec(colwidth=20) for _ in headings)
    group.extend([nodes.thead("", row_of(*map(nodes.Text, headings))), nodes.tbody("", *body)])
    return [nodes.table("", group, classes=["check-docs-coverage", "colwidths-auto"]), nodes.paragraph(text=KEY)]
