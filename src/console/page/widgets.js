// The pieces that views share.

import { ServerGone } from "./api.js";
import { h, part } from "./dom.js";
import { visible, visibleLines } from "./format.js";
import { href } from "./router.js";

/** @import { Attributes, Children } from './dom.js' */

/** Lets a name go on to a new line after a backslash or a semicolon. @param {string} name */
export const breakable = (name) =>
  visible(name)
    .split(/(?<=[\\;])/)
    .flatMap((piece, index) => (index ? [h("wbr"), piece] : piece));

/** @param {string} name @param {Attributes} [attributes] */
export const queueLink = (name, attributes) =>
  h("a", { href: href("queue", { queue: name }), ...attributes }, breakable(name));

/** @param {Children} text */
export const heading = (text) => h("h1", { tabindex: -1 }, text);

/** The way up from a view. @param {(string | null)[]} queues */
export const crumbs = (...queues) =>
  h(
    "nav",
    { class: "crumbs", "aria-label": "Breadcrumb" },
    h("span", {}, h("a", { href: href("") }, "All queues")),
    queues.map((name) => name && h("span", {}, queueLink(name))),
  );

/**
 * One that is off can still have the focus, so a refresh never takes that away.
 * @param {string} label @param {(() => unknown) | false} action @param {Attributes} [attributes]
 */
export const button = (label, action, attributes) =>
  h(
    "button",
    { type: "button", "data-key": label, onclick: action, "aria-disabled": !action && "true", ...attributes },
    label,
  );

/** @param {string} text */
export const tag = (text, isTrouble = false) => h("span", { class: isTrouble ? "tag trouble" : "tag" }, text);

/** @param {Children[]} children */
export const quiet = (...children) => h("span", { class: "quiet" }, ...children);

/** @param {string} title @param {Children[]} children */
export const trouble = (title, ...children) =>
  h("div", { class: "notice trouble" }, h("strong", {}, title), ...children);

/** @param {string} title @param {Children[]} children */
export const empty = (title, ...children) => h("div", { class: "empty" }, h("strong", {}, title), ...children);

/** @param {string} title @param {Children[]} children */
export const section = (title, ...children) =>
  h("section", { "data-key": title, "aria-label": title }, h("h2", {}, title), ...children);

/** @param {unknown} error */
export const messageOf = (error) => visibleLines(error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export function failure(error) {
  if (!(error instanceof ServerGone)) return h("p", { class: "notice trouble" }, messageOf(error));
  return trouble(
    "The console has stopped, or cannot be reached",
    h(
      "p",
      {},
      "Start ",
      h("code", {}, "mqport console"),
      " again and open the new address that it prints. ",
      "If you use an SSH tunnel, check that. This page keeps trying, and its figures are out of date.",
    ),
  );
}

/** Names and their values. One with no value is left out. @param {[string, Children][]} pairs */
export const facts = (pairs, look = "facts") =>
  h(
    "dl",
    { class: look },
    pairs.map(
      ([name, value]) =>
        value !== null && value !== false && h("div", { "data-key": name }, h("dt", {}, name), h("dd", {}, value)),
    ),
  );

/** @param {Children} title @param {string} [look] Classes for its width, and for the screens that show it */
export const column = (title, look) => h("th", { scope: "col", class: look }, title);

/** @param {string} name @param {HTMLElement[]} columns @param {HTMLElement[]} rows */
export const table = (name, columns, rows) =>
  h("table", { "aria-label": name }, h("thead", {}, h("tr", {}, columns)), h("tbody", {}, rows));

/** One line of a text of any length. @param {string} text */
export const cut = (text, look = "") => h("span", { class: `cut ${look}`, title: visible(text) }, visible(text));

/**
 * The rows of one page, and the bar that turns it.
 * @template Row
 * @param {Row[]} all @param {string | undefined} wanted Its number, from 1 @param {(page: string) => void} turn
 */
export function pageOf(all, wanted, turn) {
  const length = 100;
  const last = Math.max(1, Math.ceil(all.length / length));
  const page = Math.max(1, Math.min(Math.floor(Number(wanted)) || 1, last));
  /** @param {number} number */
  const to = (number) => number >= 1 && number <= last && (() => turn(String(number)));
  return {
    rows: all.slice((page - 1) * length, page * length),
    pager:
      last > 1 &&
      h(
        "div",
        { class: "bar", "data-key": "pager" },
        quiet(`Page ${page} of ${last}`),
        h("div", { class: "buttons" }, button("Previous", to(page - 1)), button("Next", to(page + 1))),
      ),
  };
}

let fieldsMade = 0;

/** @param {string} label @param {HTMLElement} control @param {string} [hint] */
export function field(label, control, hint) {
  control.id = `field-${++fieldsMade}`;
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  return h(
    "div",
    { class: "field" },
    h("label", { for: control.id }, label),
    control,
    hint && h("small", { id: `${control.id}-hint` }, hint),
  );
}

/** @param {Attributes} [attributes] */
export const input = (attributes) =>
  h("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...attributes });

export const checkbox = (checked = false) => h("input", { type: "checkbox", checked });

/** @param {string} label @param {HTMLInputElement} box */
export const check = (label, box) => h("label", { class: "check" }, box, label);

/** @param {Record<string, string>} options Words by value */
export const select = (options) =>
  h(
    "select",
    {},
    Object.entries(options).map(([value, words]) => h("option", { value }, words)),
  );

/** Shows the result of an action for a while, and has a screen reader say it. @param {string} text */
export function announce(text) {
  const line = h("p", {}, visible(text));
  part("result").replaceChildren(line);
  setTimeout(() => line.remove(), 5000 + 50 * text.length);
}
