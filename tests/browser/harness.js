// Traces scripts with the binary that PYKONT names, and starts the Chromium that is on PATH.

import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const PIPELINE = readFileSync(new URL("pipeline.py", import.meta.url), "utf8");

const folder = mkdtempSync(join(tmpdir(), "pykont-pages-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/**
 * Gives the address of the script's page.
 * @param {string} name
 * @param {string} source
 * @param {string[]} options
 */
export function traced(name, source, ...options) {
  const [script, page] = [join(folder, `${name}.py`), join(folder, `${name}.html`)];
  writeFileSync(script, source);
  const run = spawnSync(process.env.PYKONT ?? "pykont", ["trace", ...options, "--html", page, script]);
  if (!existsSync(page)) throw run.error ?? new Error(`no page was written: ${run.stderr}`);
  return pathToFileURL(page).href;
}

export function launch() {
  const searched = (process.env.PATH ?? "").split(delimiter);
  const executablePath = searched.map((path) => join(path, "chromium")).find(existsSync);
  if (!executablePath) throw new Error("chromium is not on PATH");
  return chromium.launch({ executablePath });
}
