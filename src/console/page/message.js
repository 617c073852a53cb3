// The view of one message: its body, and every property.

import * as api from "./api.js";
import { h, patch } from "./dom.js";
import { capital, date, duration, size, visible, visibleLines } from "./format.js";
import { hexDump, indentJson, indentXml, isJson, isXml } from "./indent.js";
import { amend } from "./router.js";
import { button, crumbs, facts, heading, quiet, section } from "./widgets.js";

/** @import { Context, View } from './router.js' */

/** The ways to show this body, with the best first. @param {api.Message} message */
function layoutsOf({ Text: text, Bytes, IsTextCut }) {
  /** @type {Map<string, () => string>} */
  const layouts = new Map();
  if (text !== null) {
    const content = text.replace(/^\uFEFF/, "");
    if (IsTextCut ? /^\s*[[{]\s*["[{]/.test(content) : isJson(content))
      layouts.set("JSON", () => visibleLines(indentJson(content)));
    if (isXml(content)) layouts.set("XML", () => visibleLines(indentXml(content)));
    layouts.set("Text", () => visibleLines(text));
  }
  const width = matchMedia("(max-width: 640px)").matches ? 8 : 16;
  return layouts.set("Hex", () =>
    hexDump(
      Uint8Array.from(atob(Bytes), (byte) => byte.charCodeAt(0)),
      width,
    ),
  );
}

// What people look for comes first. The rest keep the command's order.
const foremost = ["Label", "MsgClass", "Id", "LookupId", "SentTime", "ArrivedTime", "DestinationQueueInfo"];

/** @param {api.Message} message */
function properties({ Properties, Words }) {
  /** @type {[string, import('./dom.js').Children][]} */
  const pairs = [...new Set([...foremost, ...Object.keys(Properties)])].map((name) => {
    const value = Properties[name] ?? "";
    if (value === "") return [name, quiet("–")];
    const raw = visible(String(value));
    if (name.endsWith("Time") && typeof value === "string")
      return [name, h("time", { datetime: value, title: value }, date(value))];
    return [name, name in Words ? [visible(capital(Words[name])), " ", quiet(`(${raw})`)] : raw];
  });
  const half = Math.ceil(pairs.length / 2);
  return section(
    "Properties",
    h("div", { class: "columns joined" }, facts(pairs.slice(0, half)), facts(pairs.slice(half))),
  );
}

/** @param {Context} context @returns {View} */
export function messageView({ query, signal }) {
  const place = { queue: query.queue ?? "", "lookup-id": query["lookup-id"] ?? "" };
  const title = heading(`Message ${visible(place["lookup-id"])}`);
  const [actions, figures, body, rest] = [
    h("div", { class: "buttons" }),
    h("div"),
    h("section", { "aria-label": "Body" }),
    h("div"),
  ];
  let isBodyDrawn = false;

  /** @param {api.Message} message @param {string | undefined} wanted */
  function drawBody(message, wanted) {
    const layouts = layoutsOf(message);
    const [name, layOut] = [...layouts].find(([each]) => each === wanted) ?? [...layouts][0];
    const text = layOut();
    /** @param {string} other */
    const choose = (other) => () => {
      amend("message", { ...place, as: other });
      drawBody(message, other);
    };
    patch(
      body,
      h(
        "div",
        { class: "bar" },
        h("h2", {}, "Body"),
        h(
          "div",
          { class: "buttons", role: "group", "aria-label": "Show as" },
          [...layouts.keys()].map((each) => button(each, choose(each), { "aria-pressed": String(each === name) })),
        ),
      ),
      text ? h("pre", { class: name === "Hex" ? "body hex" : "body", tabindex: 0 }, text) : quiet("The body is empty."),
      (name === "Hex" ? message.AreBytesCut : message.IsTextCut) &&
        h("p", { class: "quiet" }, "This is only its start. The download has all of it."),
    );
  }

  return {
    content: [h("div", {}, crumbs(place.queue), h("div", { class: "bar" }, title, actions)), figures, body, rest],
    async load() {
      // A message that has left its queue stays on the page, to be read, but cannot be downloaded.
      const message = await api.message(place, signal).catch((error) => {
        if (error instanceof api.Refused) patch(actions);
        throw error;
      });
      const { Label, BodyLength, Priority, AbortCount } = message.Properties;
      if (String(Label ?? "").trim()) patch(title, visible(String(Label)));
      patch(actions, h("a", { class: "button", href: api.bodyUrl(place), download: true }, "Download body"));
      patch(
        figures,
        facts(
          [
            ["Age", duration(message.Age)],
            ["Time left", message.TimeLeft === null ? "No limit" : duration(message.TimeLeft)],
            ["Size", size(Number(BodyLength))],
            ["Priority", String(Priority)],
            ["Aborts", String(AbortCount)],
          ],
          "figures",
        ),
      );
      if (!isBodyDrawn) drawBody(message, query.as);
      isBodyDrawn = true;
      patch(rest, properties(message));
    },
  };
}
