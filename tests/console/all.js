// Runs the *_test.js files in one process, so that they share a browser.

import { readdirSync } from "node:fs";
import { after, describe } from "node:test";
import { browser } from "./browser.js";

const files = readdirSync(new URL(".", import.meta.url)).filter((name) => name.endsWith("_test.js"));
const modules = await Promise.all(files.map((name) => import(`./${name}`)));

// Tests spend much of their time waiting for the disk, or for the page's next refresh.
void describe("mqport console", { concurrency: 3 }, () => {
  after(() => browser.close());
  for (const module of modules) module.default();
});
