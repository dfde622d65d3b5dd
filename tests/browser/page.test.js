import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";

import { PIPELINE, launch, traced } from "./harness.js";

const browser = await launch();
const pipeline = traced("pipeline", PIPELINE);
/** @type {string[]} Errors, dialogs and requests for anything but the page. */
const incidents = [];

after(() => browser.close());
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(incidents.splice(0), []);
});

/**
 * @param {string} address
 * @param {import("playwright-core").BrowserContextOptions} options
 */
async function open(address, options = {}) {
  const page = await browser.newPage({ offline: true, viewport: { width: 1280, height: 800 }, ...options });
  page.on("pageerror", (error) => incidents.push(error.message));
  page.on("console", (message) => incidents.push(message.text()));
  page.on("dialog", (dialog) => incidents.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => address.startsWith(request.url()) || incidents.push(request.url()));
  await page.goto(address);
  /** @param {string} selector */
  const texts = (selector) => page.locator(selector).allTextContents();
  return { page, texts, text: async (/** @type {string} */ selector) => (await texts(selector)).join("") };
}

/**
 * Presses the right arrow at every step, and gives how long each took, in milliseconds.
 * @param {import("playwright-core").Page} page
 * @param {number} most
 */
function walk(page, most) {
  return page.evaluate((count) => {
    const times = [];
    while (times.length < count && !document.querySelector("#next:disabled")) {
      const started = performance.now();
      dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
      document.body.getBoundingClientRect();
      times.push(performance.now() - started);
    }
    return times;
  }, most);
}

test("a frame moves from the stack to the shelf when it yields, and back", async () => {
  const { page, text, texts } = await open(`${pipeline}#step=7`);
  assert.deepEqual(await texts("#stack .label"), ["read#1", "errors#1", "report#1", "<module>"]);
  await page.keyboard.press("ArrowRight");
  assert.equal(await text("#sentence"), "read#1 yields (1, 'ok')");
  assert.deepEqual(await texts("#shelf .label"), ["read#1"]);
  assert.deepEqual(await texts("#shelf .changed"), ["number = 1", "line = 'ok'"]);
  await page.click("#back");
  assert.deepEqual(await texts("#shelf .label"), []);
});

test("the source, the continuation and the bytecode mark the same yield", async () => {
  const { page, text, texts } = await open(`${pipeline}#step=11`);
  assert.match(await text("#source .current"), /^11 +yield number/);
  assert.deepEqual(await texts("#source .chip.paused"), ["read#1", "errors#1"]);
  assert.match(await text("#rest"), /return seen/);
  assert.match(await text("#bytecode .current"), /^34YIELD_VALUE/);
  assert.equal(await text("#lasti"), "errors#1 has f_lasti = 34");
  await page.click("#shelf .card:has(.label:text-is('read#1'))");
  assert.equal(await text("#rest-of"), "what is left of read#1");
});

test("buttons, keys, the slider, the lanes and links all move the step", async () => {
  const { page, text, texts } = await open(pipeline);
  await page.click("#next");
  assert.match(await text("#counter"), /^1 \//);
  await page.keyboard.press("End");
  assert.equal(await text("#output"), "look at line 2\nlook at line 4\n2 errors in all\n");
  await page.fill("#slider", "13");
  assert.equal(await text("#output"), "look at line 2\n");
  assert.deepEqual(await texts(".lane-label"), ["script", "report#1", "read#1", "errors#1"]);
  assert.ok((await texts("#lanes .value")).includes("2"));
  await page.click("[data-step='12']");
  await page.waitForURL(/#step=12$/);
  await page.evaluate(() => (location.hash = "step=99999"));
  await page.waitForSelector("#next:disabled");
});

test("both engines make the same page", async () => {
  const shown = [];
  for (const engine of ["cps", "frames"]) {
    const { text } = await open(`${traced("engine", PIPELINE, "--engine", engine)}#step=11`);
    shown.push(await text("#shelf, #rest, #bytecode, #source"));
  }
  assert.equal(shown[0], shown[1]);
});

test("source, values and output stay text", async () => {
  const markup = "</script><!--<script><img src=x onerror=alert(1)>/*DATA*/";
  const source = `def g(x):\n    yield x  # ${markup}\nprint(next(g("${markup}")))`;
  const { page, text } = await open(`${traced("<img src=x>", source)}#step=3`);
  for (const part of ["#sentence", "#source", "#shelf"]) assert.ok((await text(part)).includes(markup), part);
  await walk(page, 100);
  assert.equal(await text("#output"), `${markup}\n`);
  assert.equal(await page.locator("img").count(), 0);
});

test("every step of unusual scripts can be shown", async () => {
  const scripts = {
    empty: "",
    broken: "def (",
    raising: "def g():\n    yield 1 / 0\nnext(g())",
    deep: "def g(n):\n    yield from g(n - 1) if n else [0]\nlist(g(30))",
    tasks: "import asyncio\nasync def w(): await asyncio.sleep(0)\nasyncio.run(asyncio.wait_for(w(), 9))",
    greenlets: "from greenlet import greenlet\ndef f(): g.parent.switch(1)\ng = greenlet(f)\ng.switch()\ng.switch()",
  };
  for (const [name, source] of Object.entries(scripts)) {
    const { page, text } = await open(traced(name, source));
    await walk(page, 1000);
    assert.match(await text("#sentence"), /^The script has ended/, name);
  }
});

test("the page says when recording stopped", async () => {
  const { page, text } = await open(traced("limited", PIPELINE, "--limit", "4"));
  await page.click("#last");
  assert.match(await text("#sentence"), /stopped after 4 events/);
});

test("it fits a phone, and follows or overrides the colour scheme", async () => {
  const { page } = await open(`${pipeline}#step=11`, { viewport: { width: 360, height: 740 }, colorScheme: "dark" });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  const red = () => page.evaluate(() => parseInt(getComputedStyle(document.body).backgroundColor.slice(4)));
  assert.ok((await red()) < 50);
  await page.click("#theme");
  assert.ok((await red()) > 200);
});

test("a page of 100,000 events opens at a late step, and reports its times", async (context) => {
  const source = "def g(n):\n    for i in range(4):\n        yield n + i\nfor n in range(9100):\n    sum(g(n))";
  const { page, text } = await open(`${traced("long", source)}#step=90000`);
  const opening = await page.evaluate(() => performance.getEntriesByType("navigation")[0].duration);
  assert.equal(await text("#counter"), "90,000 / 100,101");
  const median = (await walk(page, 51)).sort((one, other) => one - other)[25];
  context.diagnostic(`opened in ${opening.toFixed(0)} ms; a step takes ${median.toFixed(1)} ms`);
});
