// The page by keyboard, on a phone and in the dark.

import assert from "node:assert/strict";
import { markup, scenario } from "./browser.js";
import { announced, button, checkbox, labelled, link } from "./steps.js";
import { openQueue, region, shows, tabTo, textbox, title } from "./steps.js";

/** Runs in the page. From 0 to 255, the brightness of the background and of the text. */
function brightness() {
  const { backgroundColor, color } = getComputedStyle(document.body);
  return [backgroundColor, color].map((rgb) => Math.max(...(rgb.match(/\d+/g) ?? []).map(Number)));
}

export default () => {
  scenario("works by keyboard alone", async ({ store, page, open }) => {
    /** @param {import("playwright-core").Locator} target @param {string} key */
    async function press(target, key = "Enter") {
      await tabTo(target);
      assert.notEqual(await target.evaluate((element) => getComputedStyle(element).outlineStyle), "none");
      await page.keyboard.press(key);
    }
    const dialog = page.getByRole("dialog");
    await store.fill("orders", labelled("old"));
    await open();
    await press(link(page, "orders"));
    await press(button(page, "Send"));
    await tabTo(textbox(dialog, "Label"));
    await page.keyboard.type("new\n");
    await announced(page, "Sent 1 message.");
    await press(checkbox(page, "Select old"), "Space");
    await press(button(page, "Remove"));
    await press(button(dialog, "Remove"));
    await announced(page, "Removed 1 message.");
    await press(link(page, "new"));
    await title(page, "new").and(page.locator(":focus")).waitFor();
    assert.deepEqual(await store.labels("orders"), ["new"]);
  });

  scenario("fits a phone's width, and follows the colour scheme", async ({ store, page, open }) => {
    const [name, label] = ["W".repeat(100), markup("W".repeat(60))];
    const outgoing = `DIRECT=OS:warehouse\\private$\\far-${name}`;
    await store.fill(name, [{ Label: label, Body: "W".repeat(2000) }], { Label: label, Journal: 1 });
    await store.run("send", name, "x", "--label", label, "--time-to-receive", "0", "--dead-letter");
    await store.run("send", outgoing, "x", "--label", label, "--transactional");
    await page.setViewportSize({ width: 375, height: 667 });
    await open();

    /** @param {import("playwright-core").Locator} last What is drawn last */
    async function fits(last) {
      await last.waitFor();
      const spare = await page
        .locator("html, dialog")
        .evaluateAll((all) => Math.min(...all.map((each) => each.clientWidth - each.scrollWidth)));
      assert.ok(spare >= 0, `${page.url()} is ${-spare} px too wide`);
    }
    await fits(page.getByRole("table", { name: "Queues" }));
    await openQueue(page, name);
    await fits(link(page, label));
    await button(page, "Send").click();
    await fits(page.getByRole("dialog"));
    await page.keyboard.press("Escape");
    await link(page, label).click();
    await fits(region(page, "Properties"));
    await button(page, "Hex").click();
    await fits(region(page, "Body"));
    await link(page, "Discards").click();
    await fits(page.getByRole("table", { name: "Discards" }));
    await link(page, "Queues").click();
    await openQueue(page, outgoing);
    await shows(region(page, "Exactly-once stream"), "Not yet sent");
    await fits(link(page, label));

    const [paper, ink] = await page.evaluate(brightness);
    await page.emulateMedia({ colorScheme: "dark" });
    const [night, chalk] = await page.evaluate(brightness);
    assert.ok(Math.min(paper, chalk) > 200 && Math.max(ink, night) < 60, `${[paper, ink, night, chalk]}`);
  });
};
