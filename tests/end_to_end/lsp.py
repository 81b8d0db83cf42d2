"""The language server, as a client sees it."""

import re
import unittest

from garden import CODE, PAGE, GardenTest
from lsp_client import Client, Json

RENAMED = CODE.replace("water_all_beds", "water_all_plots")
PULLING = {"textDocument": {"diagnostic": {}}, "workspace": {"diagnostics": {"refreshSupport": True}}}


def warnings(diagnostics: list[Json]) -> list[Json]:
    return [diagnostic for diagnostic in diagnostics if diagnostic["severity"] <= 2]


def clean(diagnostics: list[Json]) -> bool:
    return not warnings(diagnostics)


def span(item: Json) -> tuple[int, int, int]:
    start, end = item["range"]["start"], item["range"]["end"]
    return start["line"], start["character"], end["character"]


class ServerTest(GardenTest):
    def connect(self) -> Client:
        client = Client([self.binary, "lsp"], self.root)
        self.addCleanup(client.process.kill)
        return client

    def start(self, capabilities: Json = None) -> Client:
        client = self.connect()
        self.capabilities = client.initialize(capabilities)
        self.addCleanup(lambda: self.assertEqual(client.stop(), 0))
        return client

    def query(self, client: Client, what: str, path: str, line: int = 0, character: int = 0) -> Json:
        at = {"line": line, "character": character}
        params = {"textDocument": {"uri": client.uri(path)}, "position": at, "range": {"start": at, "end": at}}
        return client.ask(f"textDocument/{what}", params)["result"]

    def test_an_unsaved_rename_marks_the_page_and_the_code_until_it_is_undone(self) -> None:
        client = self.start()
        client.open("garden/pump.py")
        client.edit("garden/pump.py", 0, 14, 18, "plots")
        [stale] = warnings(client.published("README.md", warnings))
        self.assertEqual((stale["code"], span(stale)), ("stale-symbol", (2, 6, 20)))
        [cause] = warnings(client.published("garden/pump.py", warnings))
        self.assertIn("README.md:3", cause["message"])
        self.assertEqual(cause["relatedInformation"][0]["location"]["uri"], client.uri("README.md"))

        [fix] = self.query(client, "codeAction", "garden/pump.py", 0, 5)
        [edit] = fix["edit"]["changes"][client.uri("README.md")]
        self.assertEqual((edit["newText"], span(edit)), ("water_all_plots", (2, 6, 20)))
        client.close("garden/pump.py")
        client.published("README.md", clean)
        client.published("garden/pump.py", clean)

    def test_positions_follow_the_negotiated_unit_and_every_kind_of_line_end(self) -> None:
        self.write("garden/pump.py", RENAMED)
        for offered, chosen, lead in (([], "utf-16", 6), (["utf-8"], "utf-8", 9), (["x", "utf-32"], "utf-32", 5)):
            with self.subTest(chosen):
                client = self.start({"general": {"positionEncodings": offered}})
                self.assertEqual(self.capabilities["positionEncoding"], chosen)
                client.open("README.md", "# Garden\r\n\r🌱 é `water_all_beds` at dawn.\r\n")
                self.assertEqual(span(warnings(client.published("README.md"))[0]), (2, lead, lead + 14))
                client.edit("README.md", 2, lead + 10, lead + 14, "plots")
                self.assertEqual(warnings(client.published("README.md")), [])
                self.assertIn("def water_all_plots", str(self.query(client, "hover", "README.md", 2, lead)))

    def test_half_a_surrogate_pair_loses_no_edit(self) -> None:
        self.write("garden/pump.py", RENAMED)
        client = self.start()
        client.open("README.md")
        client.edit("README.md", 2, 0, 0, "\ud83c \\ud83c ")
        self.assertEqual(span(warnings(client.published("README.md"))[0]), (2, 15, 29))

    def test_it_leads_from_the_page_to_the_code_and_back(self) -> None:
        client = self.start()
        shown = self.query(client, "hover", "README.md", 2, 8)["contents"]["value"]
        self.assertIn("```python\ndef water_all_beds(\n    litres: float = 2.5,\n) -> None:\n```", shown)
        self.assertIsNone(self.query(client, "hover", "README.md", 2, 1))
        [target] = self.query(client, "definition", "README.md", 2, 8)
        self.assertEqual((target["uri"], span(target)), (client.uri("garden/pump.py"), (0, 4, 18)))
        [mention] = self.query(client, "references", "garden/pump.py", 0, 9)
        self.assertEqual((mention["uri"], span(mention)), (client.uri("README.md"), (2, 6, 20)))

    def test_hover_shows_a_default_and_a_backing_test(self) -> None:
        self.write("garden/flow.py", 'import os\n\nRATE = os.environ.get("GARDEN_FLOW_RATE", "12")\n')
        self.write(
            "garden/ops.py",
            'import torch\n\n@torch.library.custom_op("garden::sprinkle", mutates_args=(), device_types="cuda")\n'
            "def sprinkle(x):\n    return x\n",
        )
        self.write(
            "tests/test_ops.py",
            'import torch\n\ndef test_wets():\n    torch.ops.garden.sprinkle(torch.ones(1, device="cuda"))\n',
        )
        client = self.start()
        client.open("README.md", "Set `GARDEN_FLOW_RATE` first.\n\nThe `garden::sprinkle` op supports CUDA.\n")
        self.assertIn('"12"', self.query(client, "hover", "README.md", 0, 8)["contents"]["value"])
        self.assertIn("wets", self.query(client, "hover", "README.md", 2, 8)["contents"]["value"])

    def test_the_offered_suppression_silences_its_finding_alone(self) -> None:
        self.write("garden/pump.py", RENAMED)
        client = self.start()
        pages = {
            "prose.md": "Call `water_all_beds`\nat dawn.\n",
            "heading.md": "## Using `water_all_beds`\n",
            "table.md": "| step |\n|---|\n| `water_all_beds` |\n",
            "fence.md": "- First:\n\n  ```python\n  water_all_beds()\n  ```\n",
            "prose.rst": "Call ``water_all_beds``\nat dawn.\n",
            "list.rst": "Steps:\n\n* dig\n* ``water_all_beds``\n",
            "note.rst": ".. note::\n\n   Call ``water_all_beds``.\n",
        }
        for path, text in pages.items():
            with self.subTest(path):
                client.open(path, text + "\nThen ``water_all_beds`` again.\n")
                first, second = warnings(client.published(path))
                action = self.query(client, "codeAction", path, *span(first)[:2])[-1]
                self.assertEqual(action["title"], "Suppress stale-symbol here")
                [edit] = action["edit"]["changes"][client.uri(path)]
                client.change(path, {"range": edit["range"], "text": edit["newText"]})
                self.assertEqual([one["data"] for one in warnings(client.published(path))], [second["data"]])

    def test_a_client_that_pulls_is_told_when_to_pull_again(self) -> None:
        client = self.start(PULLING)
        self.assertTrue(self.capabilities["diagnosticProvider"]["interFileDependencies"])
        client.open("README.md")
        self.assertEqual(warnings(self.query(client, "diagnostic", "README.md")["items"]), [])
        client.open("garden/pump.py", RENAMED)
        client.wait_for(lambda message: message.get("method") == "workspace/diagnostic/refresh")
        for path in ("README.md", "garden/pump.py"):
            self.assertEqual(len(warnings(self.query(client, "diagnostic", path)["items"])), 1)
            self.assertEqual(client.diagnostics.get(client.uri(path), {}).get("diagnostics", []), [])

    def test_it_follows_branches_and_the_config_without_being_told(self) -> None:
        self.git("switch", "--create", "plots")
        self.write("garden/pump.py", RENAMED)
        self.commit()
        client = self.start()
        client.published("README.md", warnings)
        self.git("switch", "main")
        client.published("README.md", clean)
        self.git("switch", "plots")
        client.published("README.md", warnings)

        self.write("check-docs.toml", '\nignroe = ["stale-symbol"]\n')
        self.assertEqual(span(client.published("check-docs.toml", warnings)[0])[0], 1)
        self.write("check-docs.toml", 'ignore = ["stale-symbol"]\n')
        client.published("check-docs.toml", clean)
        self.assertEqual(self.query(client, "diagnostic", "README.md")["items"], [])
        client.open("check-docs.toml", "")
        client.published("README.md", warnings)

    def test_ignored_and_foreign_files_are_no_evidence(self) -> None:
        self.write(".gitignore", "build/\n")
        self.write("garden/pump.py", RENAMED)
        client = self.start()
        for path in ("build/pump.py", ".git/pump.py", "../elsewhere/pump.py"):
            client.open(path, CODE)
        self.assertEqual(len(warnings(self.query(client, "diagnostic", "README.md")["items"])), 1)

    def test_the_first_audit_shows_its_progress(self) -> None:
        client = self.start({"window": {"workDoneProgress": True}})
        token = client.wait_for(lambda message: message.get("method") == "window/workDoneProgress/create")["params"]
        kinds = ""
        while not kinds.endswith("end"):
            progress = client.wait_for(lambda message: message.get("method") == "$/progress")["params"]
            self.assertEqual(progress["token"], token["token"])
            kinds += progress["value"]["kind"]
        self.assertTrue(re.fullmatch("begin(report)+end", kinds), kinds)

    def test_a_waiting_request_can_be_cancelled(self) -> None:
        client = self.start()
        client.open("README.md", PAGE + "\nMore on `water_all_beds`.\n" * 5000)
        pull = {"method": "textDocument/diagnostic", "params": {"textDocument": {"uri": client.uri("README.md")}}}
        client.send({"id": "a", **pull}, {"id": "b", **pull}, {"method": "$/cancelRequest", "params": {"id": "b"}})
        self.assertIn("result", client.wait_for(lambda message: message.get("id") == "a"))
        self.assertEqual(client.wait_for(lambda message: message.get("id") == "b")["error"]["code"], -32800)

    def test_a_malformed_message_gets_an_error_and_the_server_lives(self) -> None:
        client = self.start()
        hover = {"id": 70, "method": "textDocument/hover"}
        cases: list[tuple[Json, int]] = [
            (b"{", -32700),
            (b"", -32700),
            (b'"\xff"', -32700),
            (b"[" * 100_000 + b"]" * 100_000, -32700),
            (b"[]", -32600),
            (b" " * ((64 << 20) + 1), -32600),
            ({"id": [], "method": "shutdown"}, -32600),
            ({"id": 70, "method": 7}, -32600),
            ({"id": 70, "method": "garden/weed"}, -32601),
            (hover, -32602),
            ({**hover, "params": {"textDocument": {"uri": client.uri("README.md")}, "position": {"line": -1}}}, -32602),
        ]
        for message, code in cases:
            client.send(message)
            self.assertEqual(client.wait_for(lambda reply: "error" in reply)["error"]["code"], code, str(message)[:40])
        client.write(b"Content-Length: many\r\n\r\n{}")
        self.assertEqual(client.wait_for(lambda reply: "error" in reply)["error"]["code"], -32600)
        client.notify("textDocument/didChange", {"textDocument": 3})
        client.open("README.md")
        client.edit("README.md", 900, 900, 2, "past the end")
        self.assertIsNotNone(self.query(client, "hover", "README.md", 2, 8))

    def test_the_life_cycle(self) -> None:
        client = self.connect()
        self.assertEqual(client.ask("shutdown")["error"]["code"], -32002)
        client.initialize()
        self.assertEqual(client.ask("initialize", {})["error"]["code"], -32600)
        self.assertEqual(client.stop(politely=False), 1)

        client = self.connect()
        client.initialize()
        self.assertIsNone(client.ask("shutdown")["result"])
        self.assertEqual(client.ask("textDocument/hover")["error"]["code"], -32600)
        self.assertEqual(client.stop(politely=False), 0)


if __name__ == "__main__":
    unittest.main()
