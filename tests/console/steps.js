// What a user does and sees, by role and name.

import assert from "node:assert/strict";

/** @import { Locator, Page } from "playwright-core" */
/** @typedef {Page | Locator} Scope */

/** The whole of a name, which for a queue may follow its computer's. @param {string} name */
const whole = (name) => {
  const escaped = name.replace(/\W/g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return new RegExp(`(^|\\\\)${escaped}$`, "i");
};

/** @param {Scope} scope @param {string} name */
export const button = (scope, name) => scope.getByRole("button", { name, exact: true });

/** @param {Scope} scope @param {string} name */
export const link = (scope, name) => scope.getByRole("link", { name: whole(name) });

/** @param {Scope} scope @param {string} name */
export const textbox = (scope, name) => scope.getByRole("textbox", { name, exact: true });

/** @param {Scope} scope @param {string} name */
export const checkbox = (scope, name) => scope.getByRole("checkbox", { name, exact: true });

/** @param {Scope} scope @param {string} name */
export const region = (scope, name) => scope.getByRole("region", { name, exact: true });

/** @param {Page} page @param {string} name */
export const title = (page, name) => page.getByRole("heading", { name: whole(name), level: 1 });

/** A name and its value. @param {Scope} scope @param {string} name */
export const fact = (scope, name) =>
  scope
    .getByRole("term")
    .filter({ hasText: new RegExp(`^${name}$`) })
    .locator("+ dd");

/** Waits until it has this text. @param {Locator} locator @param {string | RegExp} text */
export const shows = (locator, text) => locator.filter({ hasText: text }).first().waitFor();

/** Waits for the result of an action. @param {Page} page @param {string} text */
export const announced = (page, text) => shows(page.getByRole("status"), text);

/** Waits until a table's links are these, in order. @param {Page} page @param {string} name @param {string[]} wanted */
export async function lists(page, name, wanted) {
  const links = page.getByRole("table", { name }).getByRole("link");
  const inPlace = [0, wanted.length - 1].map((place) => links.nth(place).and(link(page, wanted[place])));
  for (const end of inPlace) await end.waitFor();
  await links.nth(wanted.length).waitFor({ state: "detached" });
  const names = await links.evaluateAll((all) => all.map((each) => each.ariaLabel ?? each.textContent ?? ""));
  assert.deepEqual(
    names.map((each) => each.replace(/.*\\/, "")),
    wanted,
  );
}

/** Goes from the list of queues to one of them. @param {Page} page @param {string} name */
export async function openQueue(page, name) {
  await link(page.getByRole("table", { name: "Queues" }), name).click();
  await region(page, "Settings").waitFor();
}

/** Presses a button, and gives the dialog that it opens. @param {Page} page @param {string} name */
export async function begin(page, name) {
  await button(page, name).click();
  return page.getByRole("dialog");
}

/** @param {Scope} scope @param {Record<string, string>} values By the fields' labels */
export async function fillIn(scope, values) {
  for (const [label, value] of Object.entries(values)) await textbox(scope, label).fill(value);
}

/** @param {Page} page @param {Record<string, string>} selectors */
export async function search(page, selectors) {
  await fillIn(page.getByRole("search"), selectors);
  await button(page, "Search").click();
}

/** Presses Tab until the focus is on it. @param {Locator} target */
export async function tabTo(target) {
  for (let presses = 0; presses < 60; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await target.page().keyboard.press("Tab");
  }
  assert.fail(`Tab does not reach ${target}.`);
}

/** A message for each label, with that as its body too. @param {string[]} labels */
export const labelled = (...labels) => labels.map((Label) => ({ Label, Body: Label }));
