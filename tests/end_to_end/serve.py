"""The daemon, as a browser sees it."""

import http.client
import json
import shutil
import signal
import subprocess
import unittest
from collections.abc import Callable
from typing import Any

from garden import CODE, GardenTest

PATIENCE_SECONDS = 120
RENAMED = CODE.replace("water_all_beds", "water_all_plots")


def stale_files(report: Any) -> list[str]:
    return [finding["file"] for finding in report["findings"] if finding["rule"] == "stale-symbol"]


class DaemonTest(GardenTest):
    def setUp(self) -> None:
        super().setUp()
        self.daemon = subprocess.Popen([self.binary, "serve", "--port", "0"], cwd=self.root, stdout=subprocess.PIPE)
        self.addCleanup(self.daemon.kill)
        assert self.daemon.stdout
        with self.daemon.stdout as output:
            url = output.readline().decode().strip()
        self.assertRegex(url, r"^http://127\.0\.0\.1:\d+/$")
        self.port = int(url.split(":")[2].strip("/"))
        self.events = self.get("/api/events")
        self.assertEqual(self.events.getheader("Content-Type"), "text/event-stream")

    def tearDown(self) -> None:
        self.daemon.send_signal(signal.SIGTERM)
        self.assertEqual(self.daemon.wait(PATIENCE_SECONDS), 0)

    def get(self, path: str, method: str = "GET", **headers: str) -> http.client.HTTPResponse:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        self.addCleanup(connection.close)
        self.addCleanup(response.close)
        return response

    def report_once(self, is_it: Callable[[Any], object]) -> Any:
        """Fetches the report after each event, as the page does."""
        for _ in range(100):
            if self.events.readline().startswith(b"data:") and is_it(report := json.load(self.get("/api/report"))):
                return report
        self.fail("no such report came")

    def printed(self, *arguments: str) -> Any:
        command = [self.binary, *arguments, "--format", "json"]
        return json.loads(subprocess.run(command, cwd=self.root, capture_output=True, check=False).stdout)

    def test_the_routes_give_what_the_commands_print(self) -> None:
        self.assertEqual(self.get("/healthz").status, 200)
        self.assertIn(b'<body data-live="true">', self.get("/").read())
        for route, command in (("report", "check"), ("graph", "graph"), ("coverage", "coverage")):
            self.assertEqual(json.load(self.get(f"/api/{route}")), self.printed(command))

    def test_it_serves_no_file_and_no_other_site(self) -> None:
        for path in ("/README.md", "/.git/HEAD", "/../README.md", "/api/%2e%2e/README.md"):
            self.assertEqual(self.get(path).status, 404, path)
        for host in ("site.example", f"localhost.example:{self.port}", "localhost:1@site.example", ""):
            self.assertEqual(self.get("/api/report", Host=host).status, 403, host)
        for origin in ("http://site.example", "null", "http://127.0.0.1:1"):
            self.assertEqual(self.get("/api/report", Origin=origin).status, 403, origin)
        here = f"localhost:{self.port}"
        self.assertEqual(self.get("/api/report", Host=here, Origin=f"http://{here}").status, 200)
        self.assertEqual(self.get("/api/report", "POST").status, 405)

    def test_it_follows_a_burst_of_changes_in_new_folders(self) -> None:
        self.git("switch", "--create", "plots")
        self.write("garden/pump.py", RENAMED)
        for number in range(300):
            self.write(f"docs/{number % 30}/{number}.md", "Call `water_all_beds`.\n")
        self.commit()
        for branch in ("main", "plots") * 3:
            self.git("switch", branch)
        fresh = self.printed("check")
        self.assertEqual(len(stale_files(fresh)), 301)
        self.report_once(lambda report: report == fresh)
        self.write("docs/7/7.md", "Mended.\n")
        self.report_once(lambda report: len(stale_files(report)) == 300)
        shutil.rmtree(self.root / "docs")
        self.report_once(lambda report: stale_files(report) == ["README.md"])

    def test_a_broken_config_is_reported_until_it_mends(self) -> None:
        self.write("check-docs.toml", "ignore = [")
        self.report_once(lambda report: "check-docs.toml:1" in str(report["not_checked"]))
        (self.root / "check-docs.toml").unlink()
        self.report_once(lambda report: not report["not_checked"])

    def test_event_streams_cannot_crowd_out_other_requests(self) -> None:
        self.assertEqual({self.get("/api/events").status for _ in range(40)}, {200, 503})
        self.assertEqual(self.get("/healthz").status, 200)

    def test_a_taken_port_is_an_error(self) -> None:
        command = [self.binary, "serve", "--port", str(self.port)]
        second = subprocess.run(command, cwd=self.root, capture_output=True, timeout=PATIENCE_SECONDS, check=False)
        self.assertEqual(second.returncode, 2)
        self.assertIn(b"choose another --port", second.stderr)

    def test_an_interrupt_ends_the_streams_and_the_daemon(self) -> None:
        self.daemon.send_signal(signal.SIGINT)
        self.assertEqual(self.daemon.wait(PATIENCE_SECONDS), 0)


if __name__ == "__main__":
    unittest.main()
