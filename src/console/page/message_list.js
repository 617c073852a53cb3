// A queue's messages, a page at a time, with the command's selectors.

import { moveMessages, removeMessages, replayMessages } from "./actions.js";
import * as api from "./api.js";
import { h, patch } from "./dom.js";
import { count, duration, plural, size, visible } from "./format.js";
import { go, href } from "./router.js";
import { button, checkbox, column, cut, empty, failure, field, input, quiet, table } from "./widgets.js";

/** @import { Context, Query } from './router.js' */

const pageLength = 50;
// A search that took longer than this many milliseconds is repeated only on request.
const quickSearch = 300;

/** The option's name, its label and an example. */
const selectors = [
  ["label", "Label", "order-*"],
  ["contains", "Body contains", ""],
  ["older-than", "Older than", "2h, 7d"],
  ["class", "Class", "NORMAL"],
  ["id", "Id", ""],
  ["lookup-id", "Lookup id", ""],
  ["count", "Count", "All"],
];

/** @param {string} name @param {Context} context */
export function messageList(name, { query, signal, mayChange, refresh }) {
  const inputs = new Map(selectors.map(([option, , placeholder]) => [option, input({ placeholder })]));
  const fields = selectors.map(([option, label]) => field(label, inputs.get(option) ?? input()));
  const more = h("details", {}, h("summary", {}, "More selectors"), h("div", { class: "fields" }, fields.slice(3)));
  const searchButtons = h("div", { class: "buttons" });
  const form = h(
    "form",
    { role: "search", class: "selectors" },
    h("div", { class: "fields" }, fields.slice(0, 3)),
    more,
    searchButtons,
  );
  const title = h("h2", { tabindex: -1 }, "Messages");
  const [actions, list] = [h("div", { class: "buttons" }), h("section")];
  const element = h(
    "section",
    { "aria-label": "Messages", hidden: true },
    h("div", { class: "bar" }, title, actions),
    form,
    list,
  );

  /** @type {api.Queue | undefined} */
  let queue;
  /** @type {api.Messages | undefined} */
  let page;
  /** @type {unknown} */
  let problem = null;
  /** "long" shows its progress. Only "new" and "fresh" are followed by another search. @type {"new" | "running" | "long" | "fresh" | "kept" | "cancelled"} */
  let state = "new";
  let searching = new AbortController();
  /** @type {Set<string>} */
  let selected = new Set();
  /** For each page that Next led to, the URL of the one before. @type {Map<string | undefined, Query>} */
  const previous = new Map();

  /** @returns {Query} */
  const choice = () =>
    Object.fromEntries(selectors.flatMap(([option]) => (query[option] ? [[option, query[option]]] : [])));
  const hasChoice = () => Object.keys(choice()).length > 0;
  const skipped = () => Number(query.skipped) || 0;
  const stillWanted = () => (query.count ? Number(query.count) - skipped() : Infinity);

  async function search() {
    const own = (searching = new AbortController());
    const isRepeat = state === "fresh";
    const start = performance.now();
    state = "running";
    const given = {
      ...choice(),
      queue: name,
      after: query.after,
      count: stillWanted() > 0 ? Math.min(stillWanted(), pageLength) : query.count,
    };
    try {
      page = await api.messages(given, AbortSignal.any([signal, own.signal]), (soFar) => {
        if (!isRepeat) page = soFar;
        state = "long";
        draw();
      });
      const present = new Set(page.Messages.map((message) => message.LookupId));
      selected = new Set([...selected].filter((id) => present.has(id)));
      problem = null;
      state = hasChoice() && performance.now() - start > quickSearch ? "kept" : "fresh";
    } catch (error) {
      if (own.signal.aborted || signal.aborted) return;
      // The frame says that the server has gone.
      if (!(error instanceof api.ServerGone)) problem = error;
      state = "fresh";
    }
    draw();
  }

  function cancel() {
    searching.abort();
    state = "cancelled";
    draw();
    title.focus();
  }

  function searchAgain() {
    searching.abort();
    state = "new";
    refresh();
  }

  /** @param {Query} next */
  function follow(next) {
    query = next;
    for (const [option, control] of inputs) control.value = query[option] ?? "";
    more.open ||= selectors.slice(3).some(([option]) => query[option]);
    selected = new Set();
    if (!queue) return;
    searching.abort();
    state = "new";
    page = undefined;
    problem = null;
    void search();
    draw();
  }

  /** @param {Query} next */
  function turn(next) {
    go("queue", next);
    title.focus();
  }

  /** @param {string[]} ids @param {string} label */
  function tick(ids, label) {
    const ticked = ids.filter((id) => selected.has(id)).length;
    const box = checkbox(ticked === ids.length);
    box.indeterminate = ticked > 0 && ticked < ids.length;
    box.ariaLabel = label;
    box.onchange = () => {
      for (const id of ids) selected[ticked === ids.length ? "delete" : "add"](id);
      draw();
    };
    return box;
  }

  /** @param {api.MessageRow} message */
  function rowOf(message) {
    const { LookupId, Label } = message;
    const words = Label.trim() ? visible(Label) : `Message ${LookupId}`;
    return h(
      "tr",
      { "data-key": LookupId },
      mayChange() && h("td", {}, tick([LookupId], `Select ${words}`)),
      h(
        "td",
        {},
        h("a", { class: "cut", href: href("message", { queue: name, "lookup-id": LookupId }), title: words }, words),
        message.ClassName !== "NORMAL" && cut(message.ClassName, "quiet small"),
      ),
      h("td", { class: "wide" }, cut(message.BodyStart, "quiet")),
      h("td", { class: "number roomy" }, message.Priority),
      h("td", { class: message.AbortCount ? "number wide" : "number wide quiet" }, count(message.AbortCount)),
      h("td", { class: "number roomy" }, size(message.BodyLength)),
      h("td", { class: "number" }, duration(message.Age)),
    );
  }

  /** @param {api.Messages} shown */
  function pager({ Messages, Next }) {
    const before = previous.get(query.after);
    const hasNext = Next !== null && state !== "long" && Messages.length < stillWanted();
    function next() {
      previous.set(Next ?? undefined, query);
      turn({ ...query, after: Next ?? undefined, skipped: String(skipped() + Messages.length) });
    }
    return (
      (hasNext || query.after) &&
      h(
        "div",
        { class: "bar", "data-key": "pager" },
        quiet(Messages.length > 0 && `${count(skipped() + 1)} to ${count(skipped() + Messages.length)}`),
        h(
          "div",
          { class: "buttons" },
          button("First", Boolean(query.after) && (() => turn({ queue: name, ...choice() }))),
          button("Previous", before !== undefined && (() => turn(before))),
          button("Next", hasNext && next),
        ),
      )
    );
  }

  function progress() {
    const searched = plural(page?.Searched ?? 0, "message");
    const [words, action] =
      state === "long"
        ? [`Searching… ${searched} so far.`, button("Cancel search", cancel)]
        : state === "cancelled"
          ? [`The search was cancelled after ${searched}.`, button("Search again", searchAgain)]
          : state === "kept"
            ? [`Searched ${searched}. So long a search is not repeated by itself.`, button("Search again", searchAgain)]
            : [];
    return words && h("div", { class: "notice bar", "data-key": "progress" }, h("span", {}, words), action);
  }

  /** @param {api.Messages} shown */
  function results({ Messages }) {
    if (Messages.length > 0) {
      return table(
        "Messages",
        [
          ...(mayChange()
            ? [
                column(
                  tick(
                    Messages.map((message) => message.LookupId),
                    "Select all on this page",
                  ),
                  "tick",
                ),
              ]
            : []),
          column("Label"),
          column("Body", "wide"),
          column("Priority", "number short roomy"),
          column("Aborts", "number short wide"),
          column("Size", "number size roomy"),
          column("Age", "number age"),
        ],
        Messages.map(rowOf),
      );
    }
    if (state === "long" || state === "cancelled") return null;
    if (query.after) return empty("No more messages");
    if (hasChoice()) return empty("No message matches");
    return queue?.MessageCount
      ? empty(
          "No message to show",
          quiet("Those that are counted are in a subqueue, or held by a transaction or a receiver."),
        )
      : empty("This queue is empty");
  }

  function repairButtons() {
    const scope =
      selected.size > 0
        ? {
            queue: name,
            choices: [...(page?.Messages ?? [])]
              .filter(({ LookupId }) => selected.has(LookupId))
              .map(({ LookupId }) => ({ "lookup-id": LookupId })),
            words: "the selected messages",
          }
        : { queue: name, choices: [choice()], words: hasChoice() ? "the matching messages" : "all messages" };
    const isNarrowed = selected.size > 0 || hasChoice();
    const hasAny = Boolean(page?.Messages.length);
    function changed() {
      if (state === "kept" || state === "cancelled") searchAgain();
      else refresh();
    }
    return [
      quiet(selected.size > 0 ? `${count(selected.size)} selected` : hasChoice() ? "All that match" : "All messages"),
      (queue?.Kind === "system" || queue?.Kind === "journal") &&
        button("Replay", hasAny && (() => replayMessages(scope, changed))),
      button("Move", hasAny && (() => moveMessages(scope, changed))),
      button("Remove", hasAny && isNarrowed && (() => removeMessages(scope, changed)), {
        class: "danger",
        title: !isNarrowed && "Select messages, or search for them. Purge removes all.",
      }),
    ];
  }

  function draw() {
    patch(searchButtons, h("button", {}, "Search"), hasChoice() && button("Clear", () => turn({ queue: name })));
    patch(actions, mayChange() && repairButtons());
    if (problem) patch(list, h("div", { role: "alert", "data-key": "problem" }, failure(problem)));
    // The last page stays until the next comes, so nothing jumps.
    else if (page) patch(list, progress(), results(page), pager(page));
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const next = {
      queue: name,
      ...Object.fromEntries([...inputs].map(([option, control]) => [option, control.value])),
    };
    if (href("queue", next) === location.hash) follow(next);
    else go("queue", next);
  });
  follow(query);
  return {
    element,
    follow,
    /** Waits only for the start of a long search, so that the queue's figures stay fresh. @param {api.Queue} latest */
    async load(latest) {
      queue = latest;
      element.hidden = false;
      draw();
      if (state !== "new" && state !== "fresh") return;
      await Promise.race([search(), new Promise((resolve) => setTimeout(resolve, quickSearch))]);
    },
  };
}
