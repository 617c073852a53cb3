// A modal form that leads through the steps of one action.

import { h, part, patch } from "./dom.js";
import { visible } from "./format.js";
import { announce, button, failure, messageOf } from "./widgets.js";

/**
 * @typedef {object} Step
 * @property {string} verb On the button.
 * @property {string[]} [question] What it will do. Such a step is destructive.
 * @property {((signal: AbortSignal, say: (progress: string) => void) => Promise<Step | string>) | null} run
 *   Gives the next step, or the result. Null if there is nothing to do. The signal aborts when the dialog closes.
 */

/**
 * With no fields, the first step is taken at once.
 * @param {string} title @param {import('./dom.js').Child[]} fields @param {Step} first @param {() => void} onSettled
 */
export function openDialog(title, fields, first, onSettled) {
  const closing = new AbortController();
  const inputs = h("fieldset", { hidden: fields.length === 0 }, fields);
  const status = h("div", { role: "status", id: "dialog-status" });
  const problem = h("div", { role: "alert" });
  const cancel = button("Cancel", () => dialog.close());
  const submit = h("button");
  const form = h(
    "form",
    {},
    h("h2", { id: "dialog-title" }, title),
    inputs,
    status,
    problem,
    h("div", { class: "buttons" }, cancel, submit),
  );
  const dialog = h("dialog", { "aria-labelledby": "dialog-title", "aria-describedby": status.id }, form);
  let step = first;
  let isRunning = false;

  /** @param {string[]} lines */
  const say = (...lines) =>
    patch(
      status,
      lines.map((line) => h("p", {}, visible(line))),
    );

  /** @param {Step} next */
  function offer(next) {
    step = next;
    say(...(next.question ?? []));
    submit.textContent = next.verb;
    submit.className = next.question ? "primary danger" : "primary";
    submit.hidden = !next.run;
    // A second Enter must not answer a question that nobody has read.
    if (next.question) cancel.focus();
  }

  /** @param {boolean} running */
  function setRunning(running) {
    isRunning = inputs.inert = running;
    submit.ariaDisabled = String(running);
  }

  async function take() {
    if (isRunning || !step.run) return;
    const focused = document.activeElement;
    let progress = "";
    patch(problem);
    setRunning(true);
    try {
      const outcome = await step.run(closing.signal, (text) => say((progress = text)));
      setRunning(false);
      if (typeof outcome !== "string") return offer(outcome);
      dialog.close();
      announce(outcome);
    } catch (error) {
      setRunning(false);
      const wasChanging = Boolean(step.question);
      offer(first);
      if (wasChanging && progress) say(progress);
      if (dialog.open) patch(problem, failure(error));
      else if (error !== closing.signal.reason) announce(messageOf(error));
      if (focused instanceof HTMLElement) focused.focus();
    }
    onSettled();
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void take();
  });
  // A double click takes one step.
  submit.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  // What was counted no longer holds.
  form.addEventListener("input", () => offer(first));
  dialog.addEventListener("close", () => {
    closing.abort();
    dialog.remove();
    if (document.activeElement === document.body) part("view").querySelector("h1")?.focus({ preventScroll: true });
  });
  offer(first);
  document.body.append(dialog);
  dialog.showModal();
  if (fields.length === 0) void take();
}
