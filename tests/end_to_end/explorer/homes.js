import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

import { binary, Kiln, markup } from "./kiln.js";

/** @import { TestContext } from "node:test" */
/** @import { FrameLocator, Page } from "playwright-core" */

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
});
after(() => browser.close());

/** @param {TestContext} t */
function newKiln(t) {
  const kiln = new Kiln();
  t.after(() => kiln.remove());
  return kiln;
}

/**
 * Fails on any console message, and on any request that leaves the page's own home.
 * @param {string} url @param {(page: Page) => Promise<void>} use
 */
async function visit(url, use) {
  const page = await browser.newPage();
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  await page.route((address) => address.origin !== new URL(url).origin, (route) => {
    faults.push(route.request().url());
    return route.abort();
  });
  try {
    await page.goto(url);
    await use(page);
  } finally {
    await page.close();
  }
  assert.deepEqual(faults, []);
}

/** @param {Page | FrameLocator} page @param {string} name */
const click = (page, name) => page.getByRole("link", { name }).first().click();
/** @param {Page | FrameLocator} page @param {string} text */
const status = (page, text) => page.getByRole("status").filter({ hasText: text }).waitFor();

/** What a reader does, wherever the page lives. @param {Page | FrameLocator} page */
async function tour(page) {
  await page.locator("#view-findings").click();
  await page.locator("#filter").pressSequentially("shed.md");
  await status(page, "1 finding");
  assert.match(await page.locator(".finding").innerText(), /broken-link/);
  await page.locator("#severity-critical").click();
  await status(page, "0 findings");
  await click(page, "Clear filters");
  await page.getByLabel("Rule", { exact: true }).selectOption("expectation");
  await page.locator(".finding h3", { hasText: markup }).first().waitFor();
  assert.equal(await page.locator("img").count(), 0);

  await page.locator("#view-coverage").click();
  await page.locator("#status-unbacked").click();
  await status(page, "1 op");
  assert.match(await page.locator("tbody").innerText(), /kiln::glaze[^]*unbacked/);

  await page.locator("#search").fill("kiln::bake");
  await page.locator("#search").press("Enter");
  await page.locator(".stage:not([aria-busy]) canvas").first().waitFor();
  await page.locator(".stage").getByRole("link", { name: "lower_bake (lowering)" }).waitFor();
  await click(page, "test_bake (test)");
  const source = page.locator(".panel").getByRole("link", { name: "tests/test_oven.py:3" });
  assert.match(String(await source.getAttribute("href")), /^https:\/\/gitlab.example\/potters\/kiln\/blob\/\w+\/tests\/test_oven.py#L3$/);
}

/** @param {Kiln} kiln @param {...string} words */
function writePage(kiln, ...words) {
  const path = join(kiln.scratch, "report.html");
  kiln.checkDocs("--format", "html", "--output", path, "--fail-on", "never", ...words);
  return pathToFileURL(path);
}

/** @param {Kiln} kiln @param {string} builder @param {...string} words */
function sphinx(kiln, builder, ...words) {
  const site = join(kiln.scratch, builder);
  const { status, stderr } = spawnSync("sphinx-build", ["-q", "-W", "--keep-going", "-b", builder, ...words, "docs", site], kiln.options);
  return { status, stderr, site, read: (/** @type {string} */ path) => readFileSync(join(site, path), "utf8") };
}

test("the graph has a config's mappings, the tests and the pages", (t) => {
  const kiln = newKiln(t);
  const edges = JSON.parse(kiln.checkDocs("graph")).edges.map((/** @type {object} */ edge) => Object.values(edge).join(" "));
  const expected = [
    "pass::WheelPipeline passfn::wedge_clay contains_pass 1",
    "pass::WheelPipeline passfn::centre_clay contains_pass 2",
    "pass::WheelPipeline class::Oven inherits_from",
    "op::kiln.bake.default lowering::lower_bake lowered_by",
    "op::kiln.bake.default op::kiln::bake overload_of",
    "op::kiln::bake test::tests/test_oven.py::test_bake tested_by",
    "test_file::tests/test_oven.py module::kiln.oven imports",
    "page::README.md envvar::KILN_HEAT mentions",
    "page::README.md passfn::wedge_clay mentions",
    "page::README.md function::kiln.oven.cool_slowly mentions",
    "page::docs/index.rst page::docs/guide/ops.rst links_to",
  ];
  assert.deepEqual(expected.filter((edge) => !edges.includes(edge)), []);
  kiln.edit("check-docs.toml", "{owner}", "{ownr}");
  assert.throws(() => kiln.checkDocs("graph"), /check-docs.toml:10:.*unknown placeholder `ownr`.*owner/);
});

test("one file", async (t) => {
  const kiln = newKiln(t);
  const url = writePage(kiln, "--rev", "HEAD");
  const embedded = readFileSync(url, "utf8").split("\n").find((line) => line.includes('id="report">'));
  assert.equal(embedded?.lastIndexOf("<"), 0);
  await visit(url.href, async (page) => {
    await tour(page);
    await page.reload();
    await page.locator(`.panel a[href*="/${kiln.git("rev-parse", "HEAD")}/"]`).waitFor();

    await page.locator("#view-passes").press("Enter");
    await page.getByRole("link", { name: "2. centre_clay" }).press("Enter");
    await page.getByRole("heading", { name: "centre_clay" }).waitFor();
    await page.goBack();
    await page.getByRole("link", { name: "1. wedge_clay" }).waitFor();

    await click(page, "Dark");
    await page.locator("html[data-theme=dark]").waitFor();
    await page.setViewportSize({ width: 375, height: 700 });
    for (const view of ["findings", "coverage", "operations", "passes", "architecture", "configuration", "docs"]) {
      await page.locator(`#view-${view}`).click();
      await page.locator(`#view-${view}[aria-current]`).waitFor();
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), view);
    }
  });
});

test("a large repository starts folded, and an empty view is hidden", async (t) => {
  const kiln = newKiln(t);
  kiln.write("check-docs.toml", "");
  for (let index = 0; index < 240; ++index) kiln.write(`notes/shelf${index % 3}/pot${index}.md`, "# A pot\n");
  await visit(`${writePage(kiln)}#view=docs`, async (page) => {
    assert.equal(await page.locator("#view-passes").count(), 0);
    assert.equal(await page.getByRole("link", { name: "pot7.md" }).count(), 0);
    await click(page, "shelf1 (80 pages)");
    await page.getByRole("link", { name: "pot7.md" }).waitFor();
  });
});

test("a long list grows on request, and stays so when the theme changes", async (t) => {
  const kiln = newKiln(t);
  kiln.write("many.mdx", Array.from({ length: 130 }, (_, index) => `[Pot](pot${index}.md)\n\n`).join(""));
  await visit(`${writePage(kiln)}#q=many.mdx`, async (page) => {
    const findings = page.locator(".finding");
    await status(page, "130 findings");
    assert.equal(await findings.count(), 100);
    assert.match(String(await findings.locator("a.place").first().getAttribute("href")), /many\.mdx\?plain=1#L1$/);
    await click(page, "Show more (30 findings left)");
    await findings.nth(129).waitFor();
    await click(page, "Dark");
    await page.locator("html[data-theme=dark]").waitFor();
    assert.equal(await findings.count(), 130);
  });
});

test("the filter waits for an input method to finish its word", async (t) => {
  const kiln = newKiln(t);
  kiln.write("README.md", "[Kiln](窯.md)\n");
  await visit(writePage(kiln).href, async (page) => {
    const keyboard = await page.context().newCDPSession(page);
    await page.locator("#filter").focus();
    for (const text of ["k", "か", "かま"]) {
      await keyboard.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    }
    await keyboard.send("Input.insertText", { text: "窯" });
    assert.equal(await page.locator("#filter").inputValue(), "窯");
    await status(page, "1 finding");
  });
});

test("serve", async (t) => {
  const kiln = newKiln(t);
  const daemon = spawn(binary, ["serve", "--port", "0"], kiln.options);
  t.after(() => daemon.kill());
  const [url] = await once(daemon.stdout, "data");
  await visit(String(url).trim(), async (page) => {
    await status(page, "live");
    await tour(page);
    await page.locator("#view-findings").click();
    await page.locator("#filter").fill("cool_slowly");
    await status(page, "0 findings");
    kiln.edit("kiln/oven.py", "cool_slowly", "cool_gently");
    await status(page, "1 finding");
    await page.locator("#search").fill("cool_gently");
    await page.locator(".results a").waitFor();
  });
});

test("a Sphinx site has findings only on request, and never sensitive ones", async (t) => {
  const kiln = newKiln(t);
  const explorer = "_static/check-docs/explorer.html";
  const plain = sphinx(kiln, "html", "-j", "2");
  assert.equal(plain.status, 0, plain.stderr);
  assert.doesNotMatch(plain.read(explorer), /shed\.md|vault\.kiln/);
  assert.match(plain.read("guide/ops.html"), /kiln::glaze[^]*unbacked/);

  const { site, read } = sphinx(kiln, "html", "-D", "check_docs_show_findings=1");
  assert.doesNotMatch(read(explorer), /vault\.kiln/);
  await visit(pathToFileURL(join(site, "guide/graph.html")).href, async (page) => {
    await page.setViewportSize({ width: 1280, height: 1200 });
    await page.frameLocator("iframe").getByRole("link", { name: "KILN_HEAT" }).waitFor();
    await tour(page.frameLocator("iframe"));
  });

  kiln.edit("kiln/oven.py", "kiln::glaze", "kiln::paint");
  assert.match(sphinx(kiln, "html").read("guide/ops.html"), /kiln::paint/);
});

test("a saved report's findings gate a Sphinx build that is not HTML", (t) => {
  const kiln = newKiln(t);
  kiln.checkDocs("--format", "json", "--with-graph", "--fail-on", "never", "--output", "docs/report.json");
  const settings = ["check_docs_report=report.json", "check_docs_binary=absent", "check_docs_warn_on=warning"];
  const { status, stderr, site, read } = sphinx(kiln, "text", ...settings.flatMap((setting) => ["-D", setting]));
  assert.equal(status, 1);
  assert.match(stderr, /README\.md:5: WARNING: broken-link: .*shed\.md/);
  assert.match(stderr, /README\.md:7: WARNING: sensitive-content/);
  assert.doesNotMatch(stderr, /vault|untested-kernel/);
  assert.match(read("guide/ops.txt"), /kiln::bake.*backed/);
  assert.ok(!existsSync(join(site, "_static")));
});
