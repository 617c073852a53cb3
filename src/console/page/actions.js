// The dialogs that change a queue or its messages. The server judges every value.

import * as api from "./api.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { count, plural, visible } from "./format.js";
import { go } from "./router.js";
import { check, checkbox, field, input, select } from "./widgets.js";

/** @import { Step } from './dialog.js' */

/** @param {{value: string}} control */
const given = (control) => control.value || undefined;

/** @param {number | null} [kilobytes] */
const quotaInput = (kilobytes) =>
  input({ inputmode: "numeric", placeholder: "No limit", value: kilobytes === -1 ? "" : kilobytes });

/** @param {() => void} refresh */
export function createQueue(refresh) {
  const [name, label, quota] = [input({ required: true }), input(), quotaInput()];
  const [transactional, journal] = [checkbox(), checkbox()];
  const fields = [
    field("Name", name, "Such as orders, or .\\orders for a public queue"),
    field("Label", label),
    field("Quota (KB)", quota),
    check("Transactional", transactional),
    check("Keep a journal", journal),
  ];
  async function run() {
    const made = await api.create({
      queue: name.value.trim(),
      label: given(label),
      quota: given(quota),
      transactional: transactional.checked,
      journal: journal.checked,
    });
    go("queue", { queue: made.Name });
    return `Created ${made.Name}.`;
  }
  openDialog("Create a queue", fields, { verb: "Create", run }, refresh);
}

/** Sends only what was edited, so that another operator's change stays. @param {api.Queue} queue @param {() => void} refresh */
export function changeQueue(queue, refresh) {
  const [label, quota, journalQuota] = [
    input({ value: queue.Label }),
    quotaInput(queue.Quota),
    quotaInput(queue.JournalQuota),
  ];
  const journal = checkbox(queue.Journal === 1);
  const before = new Map([label, quota, journalQuota].map((control) => [control, control.value]));
  /** @param {HTMLInputElement} control @param {string} ifEmpty */
  const edited = (control, ifEmpty) => (control.value === before.get(control) ? undefined : control.value || ifEmpty);
  const fields = [
    field("Label", label),
    h("div", { class: "fields" }, field("Quota (KB)", quota), field("Journal quota (KB)", journalQuota)),
    check("Keep a journal", journal),
  ];
  async function run() {
    const changes = {
      label: edited(label, ""),
      quota: edited(quota, "-1"),
      "journal-quota": edited(journalQuota, "-1"),
      journal: journal.checked && !journal.defaultChecked,
      "no-journal": !journal.checked && journal.defaultChecked,
    };
    if (Object.values(changes).every((value) => value === undefined || value === false)) return "Nothing was changed.";
    await api.set({ queue: queue.Name, ...changes });
    return `Changed ${queue.Name}.`;
  }
  openDialog(`Change ${visible(queue.Name)}`, fields, { verb: "Save", run }, refresh);
}

/** @param {api.Queue} queue @param {() => void} refresh */
export function sendMessage(queue, refresh) {
  const [body, label, adminQueue] = [h("textarea", { rows: 6, spellcheck: "false" }), input(), input()];
  const priority = input({ inputmode: "numeric", placeholder: "0 to 7" });
  const timeToReceive = input({ inputmode: "numeric", placeholder: "No limit" });
  const [recoverable, deadLetter, transactional] = [checkbox(), checkbox(), checkbox()];
  const ack = select({
    "": "None",
    "nack-reach-queue": "If it does not arrive",
    "full-reach-queue": "Whether it arrives",
    "nack-receive": "If it is not received",
    "full-receive": "Whether it is received",
  });
  const fields = [
    field("Label", label),
    field("Body", body),
    check("Recoverable", recoverable),
    queue.Kind === "outgoing" && check("Transactional", transactional),
    h(
      "details",
      {},
      h("summary", {}, "More options"),
      h(
        "div",
        { class: "fields pairs" },
        field("Priority", priority),
        field("Time to be received (s)", timeToReceive),
        field("Acknowledgment", ack),
        field("Administration queue", adminQueue),
      ),
      check("Keep a dead letter if it is discarded", deadLetter),
    ),
  ];
  async function run() {
    await api.send({
      queue: queue.Name,
      body: body.value,
      label: given(label),
      priority: given(priority),
      recoverable: recoverable.checked,
      transactional: transactional.checked,
      "time-to-receive": given(timeToReceive),
      "dead-letter": deadLetter.checked,
      ack: given(ack),
      "admin-queue": given(adminQueue),
    });
    return "Sent 1 message.";
  }
  openDialog(`Send to ${visible(queue.Name)}`, fields, { verb: "Send", run }, refresh);
}

/** @param {string} queue @param {() => void} refresh */
export function purgeQueue(queue, refresh) {
  const purge = async () => `Purged ${plural((await api.purge({ queue })).MessageCount, "message")}.`;
  /** @type {Step['run']} */
  const run = async (signal) => {
    const { MessageCount } = await api.purge({ queue, "dry-run": true }, signal);
    const question = [
      `This removes ${plural(MessageCount, "message")}, and any that arrive before you answer. It cannot be undone.`,
    ];
    return { verb: "Purge", question, run: purge };
  };
  openDialog(`Purge ${visible(queue)}?`, [], { verb: "Count", run }, refresh);
}

/** @param {string} queue @param {() => void} refresh */
export function deleteQueue(queue, refresh) {
  async function remove() {
    const { MessageCount } = await api.deleteQueue({ queue });
    go("");
    return `Deleted ${queue}, with ${plural(MessageCount, "message")}.`;
  }
  /** @type {Step['run']} */
  const run = async (signal) => {
    const { MessageCount } = await api.deleteQueue({ queue, "dry-run": true }, signal);
    const question = [
      `This deletes the queue and ${plural(MessageCount, "message")}, counting those of its journal and subqueues, and any that arrive before you answer. It cannot be undone.`,
    ];
    return { verb: "Delete", question, run: remove };
  };
  openDialog(`Delete ${visible(queue)}?`, [], { verb: "Count", run }, refresh);
}

/**
 * @typedef {object} Scope The messages that a repair is for.
 * @property {string} queue
 * @property {api.Choice[]} choices One for each selected message, or else that of the search.
 * @property {string} words Such as "the selected messages".
 */

/**
 * Counts, asks, and then touches only messages that it counted.
 * @param {Scope} scope
 * @param {{verb: string, done: string, effect: () => string}} words
 * @param {api.Repairing<api.Repair>} call
 * @returns {Step}
 */
function repairSteps({ queue, choices }, { verb, done, effect }, call) {
  /** @param {api.Repair[]} orders @param {AbortSignal} signal @param {(soFar: number) => void} onProgress */
  async function callEach(orders, signal, onProgress) {
    /** @type {api.Repair[]} */
    const counted = [];
    /** @type {Set<string>} */
    const notes = new Set();
    let total = 0;
    let isComplete = true;
    for (const order of orders) {
      if (signal.aborted) break;
      const tally = await call(order, signal, (soFar) => onProgress(total + soFar.MessageCount));
      onProgress((total += tally.MessageCount));
      isComplete &&= tally.Complete;
      for (const note of tally.Notes) notes.add(note);
      if (tally.MessageCount > 0)
        counted.push({ ...order, "dry-run": false, count: tally.MessageCount, after: tally.Counted });
    }
    return { counted, total, notes: [...notes], isComplete };
  }

  /** @type {(orders: api.Repair[]) => Step['run']} */
  const carryOut = (orders) => async (signal, say) => {
    /** @param {number} number */
    const summary = (number) => `${done} ${plural(number, "message")}.`;
    const { total, notes, isComplete } = await callEach(orders, signal, (soFar) => say(summary(soFar)));
    if (signal.aborted) return `Stopped. ${summary(total)}`;
    if (!isComplete) throw new Error(notes.join(" "));
    return [summary(total), ...notes].join(" ");
  };

  return {
    verb: "Continue",
    async run(signal, say) {
      say("Counting…");
      const orders = choices.map((choice) => ({ ...choice, queue, "dry-run": true }));
      const { counted, total, notes } = await callEach(orders, signal, (soFar) =>
        say(`Counting… ${count(soFar)} so far.`),
      );
      if (total === 0)
        return { verb, question: [`There is no message to ${verb.toLowerCase()}.`, ...notes], run: null };
      const question = [`This ${verb.toLowerCase()}s ${plural(total, "message")}${effect()}`, ...notes];
      return { verb, question, run: carryOut(counted) };
    },
  };
}

/** @param {Scope} scope @param {() => void} refresh */
export function moveMessages(scope, refresh) {
  const to = input({ required: true });
  const kind = select({ "": "As each message is now", yes: "Transactional", no: "Not transactional" });
  const fields = [
    field("To queue", to, "A queue, a subqueue such as orders;poison, or another computer’s queue"),
    h("details", {}, h("summary", {}, "More options"), field("For another computer, send as", kind)),
  ];
  const words = { verb: "Move", done: "Moved", effect: () => ` to ${to.value.trim()}.` };
  const steps = repairSteps(scope, words, (order, signal, onProgress) =>
    api.move(
      { ...order, to: to.value.trim(), transactional: kind.value === "yes", "not-transactional": kind.value === "no" },
      signal,
      onProgress,
    ),
  );
  openDialog(`Move ${scope.words}`, fields, steps, refresh);
}

/** @param {Scope} scope @param {() => void} refresh */
export function replayMessages(scope, refresh) {
  const words = {
    verb: "Replay",
    done: "Replayed",
    effect: () => ". Each is sent to its own destination again, and leaves this queue.",
  };
  openDialog(`Replay ${scope.words}?`, [], repairSteps(scope, words, api.replay), refresh);
}

/** @param {Scope} scope @param {() => void} refresh */
export function removeMessages(scope, refresh) {
  const words = { verb: "Remove", done: "Removed", effect: () => ". It cannot be undone." };
  openDialog(`Remove ${scope.words}?`, [], repairSteps(scope, words, api.remove), refresh);
}
