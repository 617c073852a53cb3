// Each change that the page can make to a local queue, checked afterwards with the command.

import assert from "node:assert/strict";
import { markup, scenario } from "./browser.js";
import { announced, begin, button, checkbox, fillIn, labelled, link, lists } from "./steps.js";
import { openQueue, region, search, shows, textbox, title } from "./steps.js";

const [one, two, three] = ["one", "two", "three"].map(markup);

export default () => {
  scenario("creates a queue in an empty store, changes it and sends to it", async ({ store, page, open }) => {
    // A queue's name has no quotation mark or semicolon.
    const name = "<img/data-planted/src=x>&lt#%41?";
    await open();
    await shows(page.getByRole("main"), /no queues yet.*mqport create/s);
    const dialog = await begin(page, "Create queue");
    await fillIn(dialog, { Name: name, Label: one, "Quota (KB)": "500" });
    await checkbox(dialog, "Transactional").check();
    await checkbox(dialog, "Keep a journal").check();
    await button(dialog, "Create").click();
    await title(page, name).waitFor();
    await shows(region(page, "Settings"), one);
    const made = await store.status(name);
    assert.deepEqual([made.Label, made.Quota, made.IsTransactional, made.Journal], [one, 500, true, 1]);

    await begin(page, "Change");
    assert.equal(await textbox(dialog, "Label").inputValue(), one);
    await fillIn(dialog, { Label: two, "Quota (KB)": "" });
    await checkbox(dialog, "Keep a journal").uncheck();
    await button(dialog, "Save").click();
    await shows(region(page, "Settings"), two);
    const changed = await store.status(name);
    assert.deepEqual([changed.Label, changed.Quota, changed.Journal], [two, -1, 0]);

    const body = `</textarea>${markup("body")}\nzwölf 😀`;
    await begin(page, "Send");
    await dialog.getByText("More options").click();
    await fillIn(dialog, { Label: three, Body: body, "Time to be received (s)": "7200" });
    await checkbox(dialog, "Keep a dead letter if it is discarded").check();
    await button(dialog, "Send").click();
    await lists(page, "Messages", [three]);
    const sent = await store.run("peek", name, "--all");
    assert.deepEqual(
      sent.map((each) => [each.Label, each.Body, each.Journal, Math.ceil(each.MaxTimeToReceive / 3600)]),
      [[three, body, 1, 2]],
    );
  });

  scenario("moves the selected messages, and removes those that match", async ({ store, page, open }) => {
    const aside = "orders;<i>aside";
    await store.fill("orders", labelled(one, two, three, "four"));
    await open();
    await openQueue(page, "orders");
    await checkbox(page, `Select ${one}`).check();
    await checkbox(page, "Select four").check();
    const dialog = await begin(page, "Move");
    await fillIn(dialog, { "To queue": aside });
    await button(dialog, "Continue").click();
    await shows(dialog, `moves 2 messages to ${aside}`);
    assert.deepEqual(await store.labels("orders"), [one, two, three, "four"]);
    await button(dialog, "Move").click();
    await lists(page, "Messages", [two, three]);
    assert.deepEqual(await store.labels(aside), [one, "four"]);

    await search(page, { "Body contains": two });
    await lists(page, "Messages", [two]);
    await begin(page, "Remove");
    await shows(dialog, "removes 1 message.");
    // It matches, and goes ahead of the other, but it was not counted.
    await store.run("send", "orders", two, "--label", "late", "--priority", "7");
    await button(dialog, "Remove").click();
    await announced(page, "Removed 1 message.");
    assert.deepEqual(await store.labels("orders"), ["late", three]);
  });

  scenario("purges a queue, and deletes it", async ({ store, page, open }) => {
    await store.fill("orders", labelled(one, two, three));
    await store.run("move", "orders", "orders;poison", "--count", "1");
    await open();
    await openQueue(page, "orders");
    const dialog = await begin(page, "Purge");
    await shows(dialog, "removes 2 messages");
    await button(dialog, "Purge").click();
    await announced(page, "Purged 2 messages.");
    assert.deepEqual([await store.labels("orders"), await store.labels("orders;poison")], [[], [one]]);

    await begin(page, "Delete");
    await shows(dialog, "deletes the queue and 1 message,");
    await button(dialog, "Delete").click();
    await title(page, "Queues").waitFor();
    assert.match(await store.refusal("peek", "orders"), /MQ_ERROR_QUEUE_NOT_FOUND/);
  });

  scenario("changes nothing when a question is cancelled", async ({ store, page, open }) => {
    await store.fill("orders", labelled(one, two, three));
    await open();
    await openQueue(page, "orders");
    await checkbox(page, "Select all on this page").check();
    const ways = {
      Remove: () => button(page, "Cancel").click(),
      Purge: () => page.keyboard.press("Escape"),
      // A stray Enter is no answer.
      Delete: () => page.keyboard.press("Enter"),
    };
    for (const [action, cancel] of Object.entries(ways)) {
      const dialog = await begin(page, action);
      await button(dialog, action).waitFor();
      await shows(dialog, "3 messages");
      await cancel();
      await dialog.waitFor({ state: "detached" });
    }
    assert.deepEqual(await store.labels("orders"), [one, two, three]);
  });

  scenario("goes from a discard to its queue and its dead letter, and replays that", async ({ store, page, open }) => {
    await store.fill("orders", []);
    await store.run("send", "orders", two, "--label", one, "--time-to-receive", "0", "--dead-letter");
    await open();
    await shows(page.getByRole("row").filter({ has: link(page, "orders") }), "Discarding");
    const [discard] = await store.run("discards");
    await link(page, "Discards").click();
    const row = page.getByRole("row").filter({ hasText: one });
    await shows(row, discard.Cause);
    await shows(page.getByRole("main"), discard.Remedy);
    await link(row, "orders").click();
    await title(page, "orders").waitFor();
    await page.goBack();
    await button(row, "Dead letter").click();
    await title(page, one).waitFor();
    await shows(region(page, "Properties"), "NACK_RECEIVE_TIMEOUT");

    await page.getByRole("link", { name: "system$;deadletter" }).click();
    const dialog = await begin(page, "Replay");
    await shows(dialog, "replays 1 message.");
    await button(dialog, "Replay").click();
    await announced(page, "Replayed 1 message.");
    assert.deepEqual([await store.labels("orders"), await store.labels("system$;deadletter")], [[one], []]);
  });

  scenario("gives the command's own words for an error", async ({ store, page, open }) => {
    /** @param {import("playwright-core").Locator} scope @param {string[]} words */
    async function saysAsDoes(scope, ...words) {
      const said = await store.refusal(...words);
      const alert = scope.getByRole("alert").filter({ hasText: /\S/ });
      assert.equal(
        (await alert.innerText()).trim(),
        said.replace(/^mqport[^:]*: (Would move 0[^.]*\. )?|\n.*--help.*/g, "").trim(),
      );
    }
    await store.fill("orders", labelled(one));
    await open();
    const dialog = await begin(page, "Create queue");
    await fillIn(dialog, { Name: "orders", Label: two });
    await button(dialog, "Create").click();
    await saysAsDoes(dialog, "create", "orders");
    assert.equal(await textbox(dialog, "Label").inputValue(), two);
    await button(dialog, "Cancel").click();

    await openQueue(page, "orders");
    await begin(page, "Move");
    await fillIn(dialog, { "To queue": three });
    await button(dialog, "Continue").click();
    await saysAsDoes(dialog, "move", "orders", three, "--dry-run");
    await button(dialog, "Cancel").click();

    await search(page, { "Older than": two });
    await saysAsDoes(region(page, "Messages"), "peek", "orders", "--older-than", two);
  });

  scenario("quotes markup as text from each field that refuses it", async ({ store, page, open }) => {
    /** @param {import("playwright-core").Locator} form @param {string[]} labels */
    async function refusesEach(form, labels) {
      for (const label of labels) {
        await textbox(form, label).fill(markup(label));
        await page.keyboard.press("Enter");
        await shows(page.getByRole("alert"), `${label}"'><img data-planted`);
        await textbox(form, label).clear();
      }
    }
    await store.fill("orders", labelled(one));
    await open();
    await openQueue(page, "orders");
    const dialog = await begin(page, "Change");
    await refusesEach(dialog, ["Quota (KB)", "Journal quota (KB)"]);
    await button(dialog, "Cancel").click();
    await begin(page, "Send");
    await dialog.getByText("More options").click();
    await dialog.getByRole("combobox", { name: "Acknowledgment" }).selectOption("full-receive");
    await refusesEach(dialog, ["Administration queue"]);
    await dialog.getByRole("combobox", { name: "Acknowledgment" }).selectOption("");
    await refusesEach(dialog, ["Priority", "Time to be received (s)"]);
    await button(dialog, "Cancel").click();
    await page.getByText("More selectors").click();
    await refusesEach(page.getByRole("search"), ["Class", "Id", "Lookup id", "Count"]);
    await search(page, { Label: one });
    await lists(page, "Messages", [one]);
    const { MessageCount, Quota } = await store.status("orders");
    assert.deepEqual([MessageCount, Quota], [1, -1]);
  });
};
