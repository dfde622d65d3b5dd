// Takes the README's picture: PYKONT=target/release/pykont node tests/browser/screenshot.js

import { fileURLToPath } from "node:url";

import { PIPELINE, launch, traced } from "./harness.js";

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1360, height: 900 }, deviceScaleFactor: 1.5 });
await page.goto(`${traced("pipeline", PIPELINE)}#step=20`);
await page.screenshot({ path: fileURLToPath(new URL("../../docs/trace.png", import.meta.url)) });
await browser.close();
