// What the console refuses, as a browser meets it.

import assert from "node:assert/strict";
import { createServer } from "node:http";
import { listening, scenario } from "./browser.js";
import { labelled, link, openQueue, shows } from "./steps.js";

/** Runs in a page, and asks as the console's own page does. @param {string} url */
async function purgeOrders(url) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: '{"queue":"orders"}' };
  return (await fetch(`${url}api/purge`, request)).status;
}

export default () => {
  scenario("with --read-only, offers no change and refuses one", async ({ store, page, open }) => {
    await store.fill("orders", labelled("kept"));
    const { url } = await open("--read-only");
    const changes = page.getByRole("button", { name: /Create|Send|Change|Purge|Delete|Move|Remove|Replay/ });
    await link(page, "orders").waitFor();
    await shows(page.locator("body"), "without --read-only");
    assert.equal(await changes.count(), 0);
    await openQueue(page, "orders");
    await link(page, "kept").waitFor();
    assert.equal(await changes.count(), 0);
    assert.equal(await page.evaluate(purgeOrders, url), 403);
    assert.deepEqual(await store.labels("orders"), ["kept"]);
  });

  scenario("lets another site neither read nor change, even with the token", async ({ store, page, open, test }) => {
    const site = createServer((_, response) => response.setHeader("Content-Type", "text/html").end("<p>Elsewhere"));
    const port = await listening(test, site);
    await store.fill("orders", labelled("kept"));
    const { url } = await open();

    const other = await page.context().newPage();
    test.after(() => other.close());
    await other.goto(`http://127.0.0.1:${port}/`);
    const read = other.evaluate(async (url) => (await fetch(`${url}api/queues`)).text(), url);
    await assert.rejects(read, /Failed to fetch/);
    await assert.rejects(other.evaluate(purgeOrders, url), /Failed to fetch/);
    // A browser sends these without asking the server first.
    await other.evaluate(async (url) => {
      const attempts = [
        fetch(`${url}api/purge`, { method: "POST", mode: "no-cors", body: '{"queue":"orders"}' }),
        fetch(`${url}api/purge?queue=orders`, { mode: "no-cors" }),
      ];
      const frame = Object.assign(document.createElement("iframe"), { src: url });
      const framed = new Promise((resolve) => frame.addEventListener("load", resolve));
      document.body.append(frame);
      await Promise.allSettled([...attempts, framed]);
    }, url);
    assert.equal(await other.frameLocator("iframe").getByRole("navigation", { name: "Views" }).count(), 0);

    const withoutToken = await other.goto(new URL("/api/queues", url).href);
    assert.equal(withoutToken?.status(), 401);
    assert.deepEqual(await store.labels("orders"), ["kept"]);

    // The same request works from the console's own page, so it was the origin that was refused.
    assert.equal(await page.evaluate(purgeOrders, url), 200);
    assert.deepEqual(await store.labels("orders"), []);
  });
};
