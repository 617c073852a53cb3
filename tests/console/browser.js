// One Chromium for all tests. Each test has its own store and console, and so its own origin.

import assert from "node:assert/strict";
import { once } from "node:events";
import { it } from "node:test";
import { chromium } from "playwright-core";
import { Store } from "./store.js";

/** @typedef {import("playwright-core").Page} Page */

// Only a failing test waits this long.
const patience = Number(process.env.MQPORT_TEST_PATIENCE_MS ?? 30_000);

export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
  ],
});

/** Text that would become an element or an attribute, and run, if it were taken for HTML. @param {string} word */
export const markup = (word) => `${word}"'><img data-planted src=x onerror=alert(1)>&amp;`;

/** Runs in the page, before its own scripts. */
function watchPage() {
  document.addEventListener("securitypolicyviolation", (event) =>
    reportError(new Error(`${event.violatedDirective} forbade ${event.blockedURI}`)),
  );
  new MutationObserver(() => {
    if (document.querySelector("[data-planted]")) reportError(new Error("Text became an element."));
  }).observe(document, { subtree: true, childList: true, attributes: true });
}

const viewport = { width: 1024, height: 768 };

/** Starting a tab costs more than most tests do. @type {Page[]} */
const spareTabs = [];

async function newTab() {
  const context = await browser.newContext({ viewport });
  context.setDefaultTimeout(patience);
  const page = await context.newPage();
  await page.addInitScript(watchPage);
  return page;
}

/**
 * @typedef {object} Fixture
 * @property {Store} store
 * @property {Page} page
 * @property {import("node:test").TestContext} test
 * @property {(...options: string[]) => Promise<{ url: string, stop: () => Promise<unknown> }>} open
 *   Starts the console, and shows its first view
 */

/**
 * A test that also fails on any uncaught error, breach of the content security policy, or planted element.
 * @param {string} name @param {(fixture: Fixture) => Promise<void>} body
 */
export function scenario(name, body) {
  void it(name, async (test) => {
    const store = new Store();
    test.after(() => store.remove());
    const page = spareTabs.pop() ?? (await newTab());

    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
    page.on("dialog", (dialog) => {
      faults.push(`A script showed "${dialog.message()}".`);
      void dialog.dismiss();
    });

    /** @type {Fixture["open"]} */
    async function open(...options) {
      const { line, stop } = await store.start("console", "--listen", "127.0.0.1:0", ...options);
      const url = line.match(/http:\/\/127\.0\.0\.1:\d+\/[^/\s]+\//)?.[0] ?? assert.fail(line);
      await page.goto(url);
      return { url, stop };
    }

    try {
      await body({ store, page, open, test });
    } catch (error) {
      const shown = await page.locator("body").innerText().catch(String);
      await page.close();
      throw new Error(`The page had: ${shown.replace(/\s+/g, " ").slice(0, 1500)}\n${faults.join("\n")}`, {
        cause: error,
      });
    }
    assert.deepEqual(faults, []);
    page.removeAllListeners("pageerror").removeAllListeners("dialog");
    // The page would go on asking at a port that its console is about to give up.
    await page.goto("about:blank");
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme: "light" });
    spareTabs.push(page);
  });
}

/**
 * Has a server listen on a free loopback port until the test ends, and gives that port.
 * @param {import("node:test").TestContext} test @param {import("node:net").Server} server
 */
export async function listening(test, server) {
  server.on("connection", (socket) => socket.unref());
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => void server.close());
  return /** @type {import("node:net").AddressInfo} */ (server.address()).port;
}
