// The view of one queue: its figures, its messages, its settings and who holds it.

import { changeQueue, deleteQueue, purgeQueue, sendMessage } from "./actions.js";
import * as api from "./api.js";
import { h, patch } from "./dom.js";
import { capital, count, duration, plural, rate, size, visible } from "./format.js";
import { messageList } from "./message_list.js";
import { outgoingActions, stream, verdict } from "./outgoing.js";
import { href } from "./router.js";
import { observe, plot, trendOf } from "./trends.js";
import { breakable, button, crumbs, facts, heading, queueLink, quiet, section } from "./widgets.js";

/** @import { Context, View } from './router.js' */

/** @param {api.Queue} queue */
function figures(queue) {
  const { rateIn, rateOut } = trendOf(queue.Name);
  return facts(
    [
      ["Messages", count(queue.MessageCount)],
      ["Size", size(Number(queue.BytesInQueue))],
      ["Oldest", queue.OldestMessageAge === null ? "–" : duration(queue.OldestMessageAge)],
      ["In/s", rateIn === undefined ? "–" : rate(rateIn)],
      ["Out/s", rateOut === undefined ? "–" : rate(rateOut)],
      ["Depth", plot(queue.Name)],
    ],
    "figures",
  );
}

/** @param {number | null} kilobytes */
const quota = (kilobytes) => kilobytes !== null && (kilobytes === -1 ? "No limit" : `${count(kilobytes)} KB`);

/** @param {api.Queue} queue */
function settings(queue) {
  const journal = h(
    "a",
    { href: href("queue", { queue: `${queue.Name};journal` }) },
    `${plural(queue.JournalMessageCount, "message")} in the journal`,
  );
  return section(
    "Settings",
    facts([
      ["Kind", capital(queue.Kind)],
      ["Label", queue.Label ? visible(queue.Label) : null],
      ["Transactional", queue.IsTransactional !== null && (queue.IsTransactional ? "Yes" : "No")],
      ["Quota", quota(queue.Quota)],
      [
        "Journal",
        queue.Journal !== null && [
          queue.Journal ? "On" : "Off",
          (queue.Journal === 1 || queue.JournalMessageCount > 0) && [", ", journal],
        ],
      ],
      ["Journal quota", quota(queue.JournalQuota)],
      [
        "Subqueues",
        queue.Subqueues.length > 0 && queue.Subqueues.map((name) => h("div", { "data-key": name }, queueLink(name))),
      ],
      ["Path name", queue.PathName && breakable(queue.PathName)],
      ["Format name", breakable(queue.FormatName)],
      ["Totals", `${count(Number(queue.TotalIn))} in, ${count(Number(queue.TotalOut))} out`],
    ]),
  );
}

/** @param {api.Process} process */
const processName = ({ Program, ProcessId, Host }) =>
  visible(`${Program ?? "A program"}${ProcessId === null ? "" : ` (${ProcessId})`}${Host ? ` on ${Host}` : ""}`);

/** @param {api.Queue} queue */
function holders({ Processes, Transactions }) {
  /** @type {[string, string][]} */
  const uses = Processes.map((process) => [
    processName(process),
    `${capital(process.Use)}; ${plural(process.Handles, "handle")}${process.MessagesHeld ? `; holds ${plural(process.MessagesHeld, "message")}` : ""}`,
  ]);
  for (const open of Transactions)
    uses.push([processName(open), `A transaction${open.Age === null ? "" : `, open for ${duration(open.Age)}`}`]);
  return section("Holders", uses.length > 0 ? facts(uses) : quiet("No program has this queue open."));
}

/** @param {api.Queue} queue */
const discarded = ({ Name, Discards }) =>
  Discards.length > 0 &&
  section(
    "Discarded",
    facts(Discards.map(({ Count, Cause }) => [plural(Number(Count), "message"), capital(Cause)])),
    h("p", {}, h("a", { href: href("discards", { queue: Name }) }, "See the latest, and what to do")),
  );

/** @param {api.Queue} queue @param {() => void} refresh */
function actionsOn(queue, refresh) {
  const isOwn = queue.Kind === "private" || queue.Kind === "public";
  const isOutgoing = queue.Kind === "outgoing";
  return [
    isOutgoing && outgoingActions(queue, refresh),
    (isOwn || isOutgoing) && button("Send", () => sendMessage(queue, refresh), { class: isOwn && "primary" }),
    isOwn && button("Change", () => changeQueue(queue, refresh)),
    button("Purge", () => purgeQueue(queue.Name, refresh), { class: "danger" }),
    isOwn && button("Delete", () => deleteQueue(queue.Name, refresh), { class: "danger" }),
  ];
}

/** @param {Context} context @returns {View} */
export function queueView(context) {
  const name = context.query.queue ?? "";
  const [way, actions] = [h("div", {}, crumbs()), h("div", { class: "buttons" })];
  const [above, aside] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const messages = messageList(name, context);
  return {
    content: [
      h("div", {}, way, h("div", { class: "bar" }, heading(breakable(name)), actions)),
      above,
      h("div", { class: "split" }, messages.element, aside),
    ],
    follow: messages.follow,
    async load() {
      const queue = await api.queue({ queue: name }, context.signal).catch((error) => {
        // Nothing is offered for a queue that has been deleted.
        if (error instanceof api.Refused && error.status === 404) {
          for (const region of [actions, above, aside]) patch(region);
          messages.element.hidden = true;
        }
        throw error;
      });
      observe(queue, queue.AsOf);
      patch(way, crumbs(queue.Parent));
      patch(actions, context.mayChange() && actionsOn(queue, context.refresh));
      patch(above, queue.Kind === "outgoing" && verdict(queue), figures(queue), queue.Eod && stream(queue, queue.Eod));
      patch(aside, settings(queue), holders(queue), discarded(queue));
      await messages.load(queue);
    },
  };
}
