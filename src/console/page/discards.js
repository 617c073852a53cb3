// The view of the latest discards.

import * as api from "./api.js";
import { h, patch } from "./dom.js";
import { capital, date, plural, visible } from "./format.js";
import { go, href } from "./router.js";
import {
  announce,
  button,
  column,
  cut,
  empty,
  heading,
  messageOf,
  pageOf,
  queueLink,
  quiet,
  table,
} from "./widgets.js";

/** @import { Context, View } from './router.js' */

/** Each remedy is given once. @param {api.Discard[]} discards */
function causes(discards) {
  return [...new Map(discards.map((discard) => [discard.MsgClass, discard])).values()]
    .sort((a, b) => a.MsgClass - b.MsgClass)
    .map(({ MsgClass, Cause, Remedy }) =>
      h(
        "div",
        { class: "notice", "data-key": MsgClass },
        h(
          "p",
          {},
          h("strong", {}, capital(Cause)),
          " ",
          quiet(plural(discards.filter((each) => each.MsgClass === MsgClass).length, "message")),
        ),
        h("p", {}, Remedy),
      ),
    );
}

/** @param {Context} context @returns {View} */
export function discardsView({ query, signal }) {
  const [title, list] = [heading("Discards"), h("div", { class: "stack" })];
  /** @type {api.Discard[] | undefined} */
  let discards;

  /** @param {string} id */
  async function openDeadLetter(id) {
    announce("Looking for its dead letter…");
    try {
      const place = await api.findDeadLetter(id, signal);
      announce(
        place
          ? "Found its dead letter."
          : "There is no dead letter in this computer’s dead-letter queues. Its sender did not ask for one or named a queue of its own, or it has been replayed or removed.",
      );
      if (place) go("message", place);
    } catch (error) {
      if (!signal.aborted) announce(messageOf(error));
    }
  }

  /** @param {api.Discard} discard */
  function rowOf({ Time, Queue, FormatName, Id, Label, Cause, ClassName }) {
    return h(
      "tr",
      { "data-key": `${Time} ${Id} ${FormatName}` },
      h("td", { class: "quiet" }, h("time", { datetime: Time }, date(Time))),
      h("td", {}, Queue === null ? cut(FormatName) : queueLink(Queue, { class: "cut", title: visible(Queue) })),
      h("td", {}, Label && cut(Label)),
      h("td", { title: ClassName }, capital(Cause)),
      h("td", { class: "number" }, Id !== null && button("Dead letter", () => openDeadLetter(Id), { class: "link" })),
    );
  }

  function draw() {
    if (!discards) return;
    const { rows, pager } = pageOf(discards, query.page, (page) => {
      go("discards", { ...query, page });
      title.focus();
    });
    const columns = [
      column("Time", "long"),
      column("Queue"),
      column("Label"),
      column("Cause"),
      column(h("span", { class: "unseen" }, "Dead letter"), "number age"),
    ];
    patch(
      list,
      discards.length === 0
        ? empty(
            "Nothing has been discarded",
            quiet("A message that expires, is purged or is refused shows here, with its cause."),
          )
        : [
            h("div", { class: "causes" }, causes(discards)),
            h("div", { class: "cards", "data-key": "table" }, table("Discards", columns, rows.map(rowOf))),
            pager,
          ],
    );
  }

  const scope = query.queue
    ? [
        `The latest of ${visible(query.queue)}, newest first. `,
        h("a", { href: href("discards") }, "Show every queue’s"),
      ]
    : "The latest on this computer, newest first.";
  return {
    content: [h("div", {}, title, h("p", { class: "quiet" }, scope)), list],
    follow(next) {
      query = next;
      draw();
    },
    async load() {
      discards = (await api.discards({ queue: query.queue }, signal)).Discards;
      draw();
    },
  };
}
