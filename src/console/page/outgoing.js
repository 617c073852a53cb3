// What the view of an outgoing queue adds: why it is not moving, and its exactly-once stream.

import * as api from "./api.js";
import { h } from "./dom.js";
import { capital, count, date, duration, plural, visible } from "./format.js";
import { announce, button, facts, messageOf, quiet, section, trouble } from "./widgets.js";

// A connected queue always has messages on their way. It stands out once one has waited this many seconds.
const patience = 60;

/** @param {api.Queue | api.QueueRow} queue */
export const isStuck = ({ Reason, StateName, OldestMessageAge }) =>
  Reason !== null && (StateName !== "connected" || (OldestMessageAge ?? 0) >= patience);

/** @param {api.Queue} queue @param {() => void} refresh */
export function outgoingActions({ Name, StateName }, refresh) {
  /** @param {api.OutgoingAction} call @param {string} result */
  const act = (call, result) => () =>
    call({ queue: Name })
      .then(() => result, messageOf)
      .then(announce)
      .then(refresh);
  // One key keeps the focus on the button as it changes.
  const toggle = { "data-key": "toggle" };
  return [
    StateName === "paused"
      ? button("Resume", act(api.resume, `Resumed ${Name}.`), { ...toggle, class: "primary" })
      : button("Pause", act(api.pause, `Paused ${Name}.`), toggle),
    button("Resend", act(api.resend, "What is not acknowledged will be sent again.")),
  ];
}

/** @param {string} look @param {string} title @param {boolean} hasAny @param {(string | false | null)[]} lines */
const stretch = (look, title, hasAny, [first, ...rest]) =>
  h(
    "li",
    { class: hasAny ? look : `${look} none` },
    quiet(title),
    h("strong", {}, first),
    rest.map((line) => line && quiet(line)),
  );

/** @param {api.Queue} queue @param {api.Eod} eod */
export function stream(queue, eod) {
  const {
    EodLastAck: acknowledged,
    EodFirstNonAck: first,
    EodLastNonAck: last,
    EodNextSeq: next,
    EodResendTime: resend,
  } = eod;
  const [flying, unsent, now] = [eod.EodNoAckCount ?? 0, queue.NotYetSent ?? 0, queue.AsOf / 1000];
  const nextResend =
    resend && (resend > now ? `Next resend in ${duration(Math.ceil(resend - now))}` : "A resend is due");
  return section(
    "Exactly-once stream",
    h(
      "ol",
      { class: "stream" },
      stretch("", "Acknowledged", acknowledged !== null, [
        acknowledged ? `Up to number ${count(acknowledged.SeqNo)}` : "None yet",
        acknowledged && first && acknowledged.SeqID !== first.SeqID && "Of an earlier sequence",
        eod.EodLastAckTime !== null && `Last acknowledgment ${duration(now - eod.EodLastAckTime)} ago`,
        Boolean(eod.EodNoReadCount) && `${count(eod.EodNoReadCount ?? 0)} not yet received there`,
      ]),
      stretch("flying", "Sent, not acknowledged", flying > 0, [
        plural(flying, "message"),
        flying > 0 && first && last && `EodFirstNonAck ${count(first.SeqNo)} to EodLastNonAck ${count(last.SeqNo)}`,
        flying > 0 && (nextResend || "No resend is scheduled"),
        Boolean(eod.EodResendCount) && `Resent ${plural(eod.EodResendCount ?? 0, "time")}`,
      ]),
      stretch("unsent", "Not yet sent", unsent > 0, [plural(unsent, "message")]),
    ),
    h(
      "details",
      {},
      h("summary", {}, "Connection and sequence"),
      facts([
        ["State", capital(queue.StateName ?? "unknown")],
        ["Next hops", queue.NextHops.length > 0 && visible(queue.NextHops.join(", "))],
        ["Next in sequence", next && `Number ${count(next.SeqNo)} of sequence ${next.SeqID}`],
        ["Resend interval", eod.EodResendInterval !== null && duration(eod.EodResendInterval)],
        ["Resend time", resend ? date(resend * 1000) : null],
      ]),
    ),
  );
}

/** @param {api.Queue} queue */
export const verdict = (queue) =>
  !isStuck(queue)
    ? h(
        "p",
        { class: "notice" },
        `${capital(queue.StateName ?? "unknown")}. ${queue.Reason ?? "Nothing is holding this queue up."}`,
      )
    : trouble("This queue is not moving", h("p", {}, visible(queue.Reason ?? "")));
