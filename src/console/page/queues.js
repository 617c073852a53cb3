// The view of all queues.

import { createQueue } from "./actions.js";
import * as api from "./api.js";
import { h, patch } from "./dom.js";
import { capital, count, duration, plural, rate, visible } from "./format.js";
import { isStuck } from "./outgoing.js";
import { amend, go, href } from "./router.js";
import { forgetAllBut, observe, plot, trendOf } from "./trends.js";
import {
  breakable,
  button,
  check,
  checkbox,
  column,
  cut,
  empty,
  heading,
  input,
  pageOf,
  tag,
  trouble,
} from "./widgets.js";

/** @import { Context, Query, View } from './router.js' */
/** @typedef {api.QueueRow} Row */
/** @typedef {{queue: Row, children: Row[]}} Family */

// A queue counts as discarding for this many seconds after a discard.
const recently = 15 * 60;

/** @param {Row} row */
const isDiscarding = (row) => row.LastDiscardAge !== null && row.LastDiscardAge < recently;
/** @param {Row} row */
const inTrouble = (row) => isStuck(row) || isDiscarding(row);

const groups = ["Local", "Outgoing", "System", "Deleted or unknown"];
/** @type {Partial<Record<Row['Kind'], number>>} */
const groupOfKind = { outgoing: 1, system: 2, missing: 3 };
/** @param {Row} row */
const groupOf = (row) => groupOfKind[row.Kind] ?? 0;

/** A local queue goes without its computer, and a subqueue or journal without its queue. @param {Row} row */
function shortName({ Name, Parent, Kind }) {
  if (Parent && Name.startsWith(Parent)) return Name.slice(Parent.length + 1);
  return Kind === "outgoing" || Kind === "missing" ? Name : Name.slice(Name.lastIndexOf("\\") + 1);
}

const names = new Intl.Collator("en", { numeric: true });

/** What a column sorts by. @type {Map<string, (row: Row) => number>} */
const measures = new Map([
  ["messages", (row) => row.MessageCount],
  ["oldest", (row) => row.OldestMessageAge ?? -1],
  ["in", (row) => trendOf(row.Name).rateIn ?? -1],
  ["out", (row) => trendOf(row.Name).rateOut ?? -1],
]);

/** The list tells only the depth of a journal. @param {Row} queue @returns {Row} */
const journalOf = (queue) => ({
  ...queue,
  Name: `${queue.Name};journal`,
  Parent: queue.Name,
  Kind: "journal",
  Label: null,
  IsTransactional: null,
  MessageCount: queue.JournalMessageCount,
  OldestMessageAge: null,
  Discards: [],
  LastDiscardAge: null,
});

/** Puts subqueues and journals under their queues, and notes their figures. @param {api.Queues} answer */
function familiesOf({ Queues, AsOf }) {
  /** @type {Map<string | null, Family>} */
  const families = new Map(Queues.filter((row) => !row.Parent).map((queue) => [queue.Name, { queue, children: [] }]));
  for (const row of Queues) {
    observe(row, AsOf);
    if (row.Parent && families.has(row.Parent)) families.get(row.Parent)?.children.push(row);
    else if (row.Parent) families.set(row.Name, { queue: { ...row, Parent: null }, children: [] });
  }
  for (const { queue, children } of families.values()) {
    if (!queue.Journal && !queue.JournalMessageCount) continue;
    const journal = journalOf(queue);
    observe({ Name: journal.Name, MessageCount: journal.MessageCount }, AsOf);
    children.push(journal);
  }
  return [...families.values()].sort(
    (a, b) => groupOf(a.queue) - groupOf(b.queue) || names.compare(shortName(a.queue), shortName(b.queue)),
  );
}

/** @param {Family} family */
const members = (family) => [family.queue, ...family.children];

/** A queue that is gone has only its discards to show. @param {Row} row */
const placeOf = (row) => href(row.Kind === "missing" ? "discards" : "queue", { queue: row.Name });

/** @param {Row} row */
function tagsOf(row) {
  const discarded = row.Discards.reduce((sum, cause) => sum + Number(cause.Count), 0);
  return [
    row.Kind === "public" && tag("Public"),
    isStuck(row) && tag(row.StateName === "paused" ? "Paused" : "Stuck", true),
    !isStuck(row) && row.Kind === "outgoing" && tag(capital(row.StateName ?? "")),
    isDiscarding(row) ? tag("Discarding", true) : discarded > 0 && tag(`${count(discarded)} discarded`),
  ];
}

/** @param {number | undefined} perSecond */
const rateCell = (perSecond) =>
  h("td", { class: perSecond ? "number wide" : "number wide quiet" }, perSecond === undefined ? "" : rate(perSecond));

/** @param {Row} row */
function rowOf(row) {
  const trend = trendOf(row.Name);

  return h(
    "tr",
    { "data-key": row.Name },
    h(
      "td",
      {},
      h(
        "div",
        { class: row.Parent ? "name child" : "name" },
        h(
          "a",
          { class: "cut", href: placeOf(row), "aria-label": visible(row.Name), title: visible(row.Name) },
          breakable(shortName(row)),
        ),
        tagsOf(row),
        row.Label && cut(row.Label, "label quiet wide"),
      ),
    ),
    h("td", { class: row.MessageCount ? "number" : "number quiet" }, count(row.MessageCount)),
    h("td", { class: "number" }, row.OldestMessageAge !== null && duration(row.OldestMessageAge)),
    rateCell(trend.rateIn),
    rateCell(trend.rateOut),
    h("td", { class: "trend roomy" }, plot(row.Name)),
  );
}

/** Trouble shows above the table, on whatever page its row is. @param {Row[]} troubled */
function attention(troubled) {
  const most = 3;
  /** @param {Row} row */
  const cause = ({ Discards }) => (Discards.length === 1 ? `: ${Discards[0].Cause}` : "");
  /** @param {Row} row */
  const why = (row) =>
    isStuck(row) ? (row.Reason ?? "") : `Discarded a message ${duration(row.LastDiscardAge ?? 0)} ago${cause(row)}.`;
  return trouble(
    `${plural(troubled.length, "queue")} need${troubled.length === 1 ? "s" : ""} attention`,
    troubled
      .slice(0, most)
      .map((row) =>
        h(
          "p",
          { "data-key": row.Name, class: "brief" },
          h("a", { href: placeOf(row) }, breakable(shortName(row))),
          " ",
          visible(why(row)),
        ),
      ),
    troubled.length > most &&
      h("p", {}, h("a", { href: href("", { trouble: "only" }) }, `Show all ${count(troubled.length)}`)),
  );
}

/** Kept between visits, so that Back shows the list at once. @type {Family[] | undefined} */
let families;

/** @param {Context} context @returns {View} */
export function queuesView({ query, signal, mayChange, refresh }) {
  const filter = input({ type: "search", "aria-label": "Filter", placeholder: "Filter queues" });
  const onlyTrouble = checkbox();
  const [actions, notices, total, list] = [
    h("div"),
    h("div"),
    h("span", { class: "quiet total", role: "status" }),
    h("section"),
  ];
  const title = heading("Queues");

  /** @param {Query} change */
  function choose(change) {
    query = { ...query, page: undefined, ...change };
    amend("", query);
    draw();
  }

  /** @param {string} page */
  function turn(page) {
    go("", { ...query, page });
    title.focus();
  }

  /** Names start from A, and figures from the largest. @param {string} words @param {string} key @param {string} [look] */
  function sortable(words, key, look) {
    const isCurrent = (query.sort ?? "name") === key;
    const order = (key === "name") === !query.reverse ? "ascending" : "descending";
    const header = column(
      button(words, () => choose({ sort: key, reverse: isCurrent && !query.reverse ? "yes" : undefined })),
      look,
    );
    if (isCurrent) header.setAttribute("aria-sort", order);
    return header;
  }

  /** @param {Family[]} chosen */
  function tableOf(chosen) {
    const measure = measures.get(query.sort ?? "");
    const sign = query.reverse ? -1 : 1;
    if (measure) chosen.sort((a, b) => sign * (measure(b.queue) - measure(a.queue)));
    else if (query.reverse) chosen.reverse().sort((a, b) => groupOf(a.queue) - groupOf(b.queue));
    const { rows, pager } = pageOf(chosen.flatMap(members), query.page, turn);
    // A ranking runs through all kinds of queue.
    const bodies = measure
      ? [h("tbody", {}, rows.map(rowOf))]
      : groups.map((group, index) => {
          const own = rows.filter((row) => groupOf(row) === index);
          return (
            own.length > 0 &&
            h("tbody", { "data-key": group }, h("tr", {}, h("th", { scope: "rowgroup" }, group)), own.map(rowOf))
          );
        });
    const columns = [
      sortable("Name", "name"),
      sortable("Messages", "messages", "number"),
      sortable("Oldest", "oldest", "number age"),
      sortable("In/s", "in", "number short wide"),
      sortable("Out/s", "out", "number short wide"),
      column("Depth", "trend medium roomy"),
    ];
    return [h("table", { "aria-label": "Queues" }, h("thead", {}, h("tr", {}, columns)), bodies), pager];
  }

  function draw() {
    if (!families) return;
    const sought = (query.filter ?? "").trim().toLowerCase();
    // Every local name starts alike, so that part counts only when a path is typed.
    /** @param {Row} row */
    const nameOf = (row) =>
      sought.includes("\\") ? row.Name : row.Name.slice(row.Kind === "outgoing" ? 0 : row.Name.lastIndexOf("\\") + 1);
    /** @param {Row} row */
    const matches = (row) =>
      (!query.trouble || inTrouble(row)) && `${nameOf(row)}\n${row.Label ?? ""}`.toLowerCase().includes(sought);
    const chosen = families.filter((family) => members(family).some(matches));
    const troubled = families.flatMap(members).filter(inTrouble);
    const isNew = families.every(({ queue }) => queue.Kind === "system");
    patch(actions, mayChange() && button("Create queue", () => createQueue(refresh), { class: "primary" }));
    patch(
      notices,
      troubled.length > 0 && attention(troubled),
      isNew &&
        empty(
          "This store has no queues yet",
          h("p", {}, mayChange() ? "Choose Create queue, or make one in a terminal:" : "Make one in a terminal:"),
          h("pre", {}, "mqport create orders\nmqport send orders 'two coffees'"),
          h(
            "p",
            { class: "quiet" },
            "If you expected some, check the console’s ",
            h("code", {}, "--store"),
            " or ",
            h("code", {}, "MQPORT_STORE"),
            ".",
          ),
        ),
    );
    patch(total, chosen.length < families.length && `${count(chosen.length)} of `, plural(families.length, "queue"));
    patch(list, chosen.length > 0 ? tableOf(chosen) : families.length > 0 && empty("No queue matches"));
  }

  /** @param {Query} next */
  function follow(next) {
    query = next;
    filter.value = query.filter ?? "";
    onlyTrouble.checked = Boolean(query.trouble);
    draw();
  }

  filter.addEventListener("input", () => choose({ filter: filter.value }));
  onlyTrouble.addEventListener("change", () => choose({ trouble: onlyTrouble.checked ? "only" : undefined }));
  follow(query);
  return {
    content: [
      h("div", { class: "bar" }, title, actions),
      notices,
      h("section", {}, h("div", { class: "filter" }, filter, check("Only trouble", onlyTrouble), total), list),
    ],
    follow,
    async load() {
      families = familiesOf(await api.queues(signal));
      forgetAllBut(new Set(families.flatMap(members).map((row) => row.Name)));
      draw();
    },
  };
}
