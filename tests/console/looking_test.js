// The views of queues and messages.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { markup, scenario } from "./browser.js";
import { begin, button, checkbox, fact, fillIn, labelled, link, lists } from "./steps.js";
import { openQueue, region, search, shows, textbox, title } from "./steps.js";

const [one, two, three] = ["one", "two", "three"].map(markup);
const numbered = Array.from({ length: 120 }, (_, index) => `m${index}`);

export default () => {
  scenario("lists subqueues and journals under their queue, filters and sorts", async ({ store, page, open }) => {
    await store.fill("shop-a", labelled("a", "b"), { Journal: 1, Label: one });
    await store.fill("shop-b", labelled("c", "d", "e"));
    await store.run("move", "shop-a", "shop-a;poison", "--count", "1");
    await open();
    await page.getByRole("link", { name: "system$;deadletter" }).waitFor();
    const filter = page.getByRole("searchbox", { name: "Filter" });
    const family = ["shop-a", "shop-a;poison", "shop-a;journal"];
    await filter.fill(one);
    await lists(page, "Queues", family);
    await filter.fill("SHOP");
    await lists(page, "Queues", [...family, "shop-b"]);
    await button(page, "Messages").click();
    await lists(page, "Queues", ["shop-b", ...family]);
    await page.reload();
    await lists(page, "Queues", ["shop-b", ...family]);
  });

  scenario("gives each view a URL, and looks without removing or holding", async ({ store, page, open }) => {
    await store.fill("orders", labelled(one, two), { Journal: 1 });
    await open();
    const views = ["Queues", "orders", one, "Discards"];
    for (const name of views) {
      if (name !== "Queues") await link(page, name).click();
      await title(page, name).waitFor();
      await page.reload();
      await title(page, name).waitFor();
    }
    for (const name of views.slice(0, -1).reverse()) {
      await page.goBack();
      await title(page, name).waitFor();
    }
    await page.goForward();
    await page.goForward();
    await shows(region(page, "Body"), one);

    const status = await store.status("orders");
    assert.deepEqual([status.MessageCount, status.JournalMessageCount, status.TotalOut], [2, 0, "0"]);
    const received = await store.run("receive", "orders", "--all");
    assert.deepEqual(
      received.map((message) => `${message.Label} ${message.AbortCount}`),
      [`${one} 0`, `${two} 0`],
    );
    await shows(page.getByRole("alert"), "MQ_ERROR_MESSAGE_NOT_FOUND");
  });

  scenario("refreshes by itself, and keeps a selection and half-filled forms", async ({ store, page, open }) => {
    await store.fill("orders", labelled(one, two));
    await open();
    await openQueue(page, "orders");
    await checkbox(page, `Select ${two}`).check();
    await fillIn(page.getByRole("search"), { "Body contains": three });
    const dialog = await begin(page, "Send");
    await fillIn(dialog, { Label: one, Body: "half" });

    await store.run("send", "orders", "x", "--label", "urgent", "--priority", "7");
    const holder = await store.start("peek", "orders", "--follow");
    await page.getByText(`(${holder.pid})`).waitFor();
    await page.getByText("urgent").waitFor();
    await page.keyboard.type(" done");
    assert.equal(await textbox(dialog, "Label").inputValue(), one);
    assert.equal(await textbox(dialog, "Body").inputValue(), "half done");
    await button(dialog, "Cancel").click();

    await lists(page, "Messages", ["urgent", one, two]);
    await shows(fact(page, "Messages"), /^3$/);
    await page.getByRole("img", { name: "Depth from 2 to 3" }).waitFor();
    assert.equal(await page.getByRole("checkbox", { checked: true }).getAttribute("aria-label"), `Select ${two}`);
    assert.equal(await textbox(page, "Body contains").inputValue(), three);
  });

  scenario("shows messages a page at a time, and by the command's selectors", async ({ store, page, open }) => {
    await store.fill("orders", labelled(...numbered));
    await open();
    await openQueue(page, "orders");
    for (const start of [0, 50]) {
      await lists(page, "Messages", numbered.slice(start, start + 50));
      await button(page, "Next").click();
    }
    await lists(page, "Messages", numbered.slice(100));
    assert.ok(await button(page, "Next").isDisabled());
    await button(page, "Previous").click();
    await page.reload();
    await lists(page, "Messages", numbered.slice(50, 100));

    const [{ Id, LookupId }] = await store.run("peek", "orders", "--label", "m77");
    await page.getByText("More selectors").click();
    await search(page, { Label: "m11?", Class: "NORMAL", Count: "3" });
    await lists(page, "Messages", ["m110", "m111", "m112"]);
    await search(page, { "Older than": "1d" });
    await shows(region(page, "Messages"), "No message matches");
    await search(page, { Label: "", "Older than": "", Id, "Lookup id": LookupId });
    await lists(page, "Messages", ["m77"]);
  });

  scenario("cancels a long search", async ({ store, page, open }) => {
    await store.fill("orders", labelled(...numbered));
    await open();
    await openQueue(page, "orders");
    // A search is long only in a very deep queue. Here its first slice finds nothing, and its second never ends.
    const isSearch = (/** @type {URL} */ url) => url.searchParams.has("contains");
    await page.route(isSearch, async (route) => {
      if (!new URL(route.request().url()).searchParams.has("after"))
        await route.fulfill({ json: { Messages: [], Next: "1", Searched: 5000 } });
    });
    await search(page, { "Body contains": "m119" });
    await shows(region(page, "Messages"), "5,000 messages so far");
    await Promise.all([
      page.waitForEvent("requestfailed", (request) => isSearch(new URL(request.url()))),
      button(page, "Cancel search").click(),
    ]);
    await shows(region(page, "Messages"), "cancelled after 5,000 messages");
    await page.unroute(isSearch);
    await button(page, "Search again").click();
    await lists(page, "Messages", ["m119"]);
  });

  scenario("shows a body as text, JSON, XML or hex, and downloads its bytes", async ({ store, page, open }) => {
    const json = `{"id":12345678901234567890,"notes":[${JSON.stringify(one)}]}`;
    const xml = "<html><script>alert(1)</script><img data-planted='' src='x'/></html>";
    const bytes = Buffer.from(Array.from({ length: 70_000 }, (_, index) => 255 - (index % 256)));
    await store.fill("orders", [
      { Label: "json", Body: json, MaxTimeToReceive: 7200 },
      { Label: "xml", Body: xml },
    ]);
    await store.send("orders", "bytes", bytes);
    const [properties] = await store.run("peek", "orders");
    await open();
    await openQueue(page, "orders");

    const body = region(page, "Body");
    /** @param {string} way */
    async function shownAs(way) {
      await button(body, way).click();
      return (await body.locator("pre").textContent()) ?? "";
    }
    async function download() {
      const [file] = await Promise.all([page.waitForEvent("download"), link(page, "Download body").click()]);
      return readFile(await file.path());
    }

    await link(page, "json").click();
    const indented = `{\n  "id": 12345678901234567890,\n  "notes": [\n    ${JSON.stringify(one)}\n  ]\n}`;
    assert.equal(await shownAs("JSON"), indented);
    assert.equal(await shownAs("Text"), json);
    await shows(fact(page, "Time left"), /^(1 h 5\d|2 h 0) min$/);
    const names = await region(page, "Properties").getByRole("term").allTextContents();
    assert.deepEqual(["Body", ...names].sort(), Object.keys(properties).sort());

    await page.goBack();
    await link(page, "xml").click();
    const tree = "<html>\n  <script>alert(1)</script>\n  <img data-planted='' src='x'/>\n</html>";
    assert.equal(await shownAs("XML"), tree);
    assert.equal(String(await download()), xml);
    // Nor is it rendered when its address is opened.
    const address = (await link(page, "Download body").getAttribute("href")) ?? "";
    await Promise.all([page.waitForEvent("download"), page.evaluate((url) => location.assign(url), address)]);

    await link(page, "orders").click();
    await link(page, "bytes").click();
    assert.match(await shownAs("Hex"), /^000000 {2}ff fe fd fc /);
    await shows(body, "only its start");
    assert.ok(bytes.equals(await download()));
  });

  scenario("says what to do when the server has gone", async ({ store, page, open }) => {
    await store.fill("orders", labelled(one));
    const { url, stop } = await open();
    await openQueue(page, "orders");
    await stop();
    await shows(page.getByRole("alert"), "Start mqport console again");

    // A new console on the same port has a new token. By the second refusal, the page has reported the first.
    await store.start("console", "--listen", new URL(url).host);
    const refusal = () => page.waitForResponse((response) => response.status() === 401);
    await refusal();
    await refusal();
    await shows(page.getByRole("alert"), "Start mqport console again");
  });
};
