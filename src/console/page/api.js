// The page's calls on the server, and the types of all that crosses.
//
// A parameter has the name of the command's option, and its meaning. One that is undefined or false is not
// given; an empty string is given. An answer has the keys of the command's --json. Numbers of 64 bits are
// strings, times are ISO 8601 in UTC, ages are seconds, and a limit of -1 is no limit.

/**
 * @typedef {object} About
 * @property {boolean} readOnly
 * @property {string} computer
 * @property {string} version
 */

/**
 * @typedef {object} DiscardCount
 * @property {number} MsgClass
 * @property {string} Cause A clause.
 * @property {string} Count Since the store was made.
 */

/**
 * @typedef {object} QueueRow
 * @property {string} Name To show, and to give as `queue`. A queue's journal is Name + ";journal".
 * @property {string | null} Parent For a subqueue or a journal, the Name of its queue.
 * @property {"private" | "public" | "subqueue" | "journal" | "system" | "outgoing" | "missing"} Kind
 *   "missing" is a name that has discards and no queue. Only `queue` gives "journal".
 * @property {string | null} Label
 * @property {boolean | null} IsTransactional
 * @property {number} MessageCount With those of its subqueues.
 * @property {0 | 1 | null} Journal Whether it keeps copies. Null if it has no journal.
 * @property {number} JournalMessageCount
 * @property {number | null} OldestMessageAge
 * @property {string} TotalIn A rate is its growth between two answers, over that of AsOf. It falls only if the
 *   queue has been made again.
 * @property {string} TotalOut
 * @property {"local" | "connected" | "waiting" | "paused" | "disconnected" | "inactive" | null} StateName
 * @property {string | null} Reason Why an outgoing queue is not moving, and what to do.
 * @property {DiscardCount[]} Discards
 * @property {number | null} LastDiscardAge Null unless it has one among the latest 1,000.
 */

/**
 * @typedef {object} Queues
 * @property {number} AsOf Milliseconds since 1970, by the store's clock.
 * @property {QueueRow[]} Queues All of them, by kind and then name.
 */

/**
 * @typedef {object} Process
 * @property {number | null} ProcessId
 * @property {string | null} Program
 * @property {string | null} Host
 */

/**
 * @typedef {object} Holding
 * @property {number} Handles
 * @property {number} ReceiveHandles
 * @property {boolean} DeniesReceive
 * @property {boolean} Transmits
 * @property {number} MessagesHeld
 * @property {string} Use In words, such as "receives".
 */

/**
 * @typedef {object} Sequence
 * @property {string} SeqID
 * @property {number} SeqNo
 * @property {number} PrevNo
 */

/**
 * EodGetSendInfo. What is not known yet is null. Its times are seconds since 1970.
 * @typedef {object} Eod
 * @property {Sequence | null} EodFirstNonAck
 * @property {Sequence | null} EodLastNonAck
 * @property {Sequence | null} EodLastAck
 * @property {number | null} EodLastAckTime
 * @property {number | null} EodLastAckCount
 * @property {Sequence | null} EodNextSeq
 * @property {number | null} EodNoAckCount Transmitted, with no order acknowledgment.
 * @property {number | null} EodNoReadCount Acknowledged, and not known to have been received.
 * @property {number | null} EodResendTime
 * @property {number | null} EodResendInterval
 * @property {number | null} EodResendCount
 */

/**
 * @typedef {object} QueueDetails
 * @property {number} AsOf
 * @property {string | null} PathName
 * @property {string} FormatName
 * @property {number | null} Quota Kilobytes. Null unless the queue is private or public.
 * @property {number | null} JournalQuota
 * @property {string} BytesInQueue
 * @property {string} BytesInJournal
 * @property {string[]} NextHops
 * @property {string[]} Subqueues Their Names.
 * @property {(Process & Holding)[]} Processes Never the console itself.
 * @property {(Process & {Age: number | null})[]} Transactions
 * @property {Eod | null} Eod Null unless the queue is outgoing.
 * @property {number | null} NotYetSent For an outgoing queue, its messages that await no acknowledgment.
 */

/** @typedef {Omit<QueueRow, "LastDiscardAge"> & QueueDetails} Queue */

/**
 * @typedef {{
 *   label?: string, contains?: string, "older-than"?: string, class?: string, id?: string,
 *   "lookup-id"?: string, count?: number | string,
 * }} Choice
 */

/**
 * @typedef {object} MessageRow
 * @property {string} LookupId
 * @property {number} Age
 * @property {string} Label
 * @property {string} ClassName Such as "NORMAL" or "NACK_RECEIVE_TIMEOUT".
 * @property {number} Priority
 * @property {number} BodyLength
 * @property {number} AbortCount
 * @property {string} BodyStart Its first characters, or hex.
 */

/**
 * @typedef {object} Messages
 * @property {MessageRow[]} Messages
 * @property {string | null} Next The `after` of the next page. Null at the end of the queue.
 * @property {number} Searched How many messages were looked at.
 */

/**
 * @typedef {object} Message
 * @property {Record<string, string | number | boolean | null>} Properties Every key of peek --json but the
 *   body's own, such as Label, Id, LookupId, BodyLength, SentTime and ArrivedTime.
 * @property {Record<string, string>} Words For the Properties that are codes or limits, what they mean.
 * @property {number} Age
 * @property {number | null} TimeLeft Seconds left to be received. Null if there is no limit.
 * @property {string | null} Text The body, or its start. Null if it is not text.
 * @property {string} Bytes The stored body, or its start, in base64.
 * @property {boolean} IsTextCut
 * @property {boolean} AreBytesCut
 */

/**
 * @typedef {object} Discard
 * @property {string} Time
 * @property {string} FormatName
 * @property {string | null} Queue Its Name. Null if there is no such queue.
 * @property {string | null} Id For findDeadLetter.
 * @property {string | null} Label
 * @property {number} MsgClass
 * @property {string} ClassName
 * @property {string} Cause A clause.
 * @property {string} Remedy A sentence.
 */

/**
 * With "dry-run" it only counts. Give that count as `count`, and no more than that many are touched.
 * @typedef {Choice & {queue: string, "dry-run"?: boolean, after?: string}} Repair
 */
/** @typedef {Repair & {transactional?: boolean, "not-transactional"?: boolean}} Forwarding */

/**
 * @typedef {object} Tally
 * @property {number} MessageCount Done so far, or in a dry run what would be.
 * @property {number} LimitsLifted
 * @property {boolean} DryRun
 * @property {boolean} Complete
 * @property {string} Summary Such as "Would move 3 messages."
 * @property {string[]} Notes What the command says beside that. If it is not Complete, the first says why.
 * @property {string | null} Next Null once it is over.
 * @property {string} [Counted] From a dry run. Given as `after`, it spares what has arrived since.
 */

/** The server answered, and said no. The message has the cause and the remedy. */
export class Refused extends Error {
  /**
   * @param {string} message
   * @param {number} status 404 if the queue or the message is not there.
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** No answer came, or another console has the port and does not know this page's token. */
export class ServerGone extends Error {}

/** @typedef {Record<string, string | number | boolean | undefined>} Given */

/**
 * @param {string} route
 * @param {Given} given
 */
function urlOf(route, given) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(given)) {
    if (value !== undefined && value !== false) query.set(name, String(value));
  }
  return `api/${route}?${query}`;
}

/**
 * An aborted call throws its signal's reason.
 * @template Answer
 * @param {string} url
 * @param {RequestInit} request
 * @returns {Promise<Answer>}
 */
async function call(url, request) {
  let response, answer;
  try {
    response = await fetch(url, request);
    answer = await response.json();
  } catch (cause) {
    request.signal?.throwIfAborted();
    throw new ServerGone("The console does not answer.", { cause });
  }
  if (response.ok) return answer;
  throw response.status === 401 ? new ServerGone(answer.error) : new Refused(answer.error, response.status);
}

/** @type {<Answer>(route: string, given: Given, signal?: AbortSignal) => Promise<Answer>} */
const get = (route, given, signal) => call(urlOf(route, given), { signal });

/** @type {<Answer>(route: string, given: Given, signal?: AbortSignal) => Promise<Answer>} */
const post = (route, given, signal) =>
  call(`api/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(given),
    signal,
  });

// Looking

/** @type {(signal?: AbortSignal) => Promise<About>} */
export const about = (signal) => get("about", {}, signal);

/** @type {(signal?: AbortSignal) => Promise<Queues>} */
export const queues = (signal) => get("queues", {}, signal);

/** @type {(given: {queue: string}, signal?: AbortSignal) => Promise<Queue>} */
export const queue = (given, signal) => get("queue", given, signal);

/**
 * A page of `count` messages (50 by default, 500 at most), however long the search for them takes.
 * @param {Choice & {queue: string, after?: string}} given
 * @param {AbortSignal} [signal]
 * @param {(soFar: Messages) => void} [onProgress] Called a few times a second while the search goes on.
 * @returns {Promise<Messages>}
 */
export async function messages(given, signal, onProgress) {
  const count = given.count ?? 50;
  /** @type {Messages} */
  let page = await get("messages", { ...given, count }, signal);
  while (page.Next !== null && page.Messages.length < Number(count)) {
    onProgress?.(page);
    const rest = { ...given, after: page.Next, count: Number(count) - page.Messages.length };
    /** @type {Messages} */
    const more = await get("messages", rest, signal);
    page = {
      Messages: [...page.Messages, ...more.Messages],
      Next: more.Next,
      Searched: page.Searched + more.Searched,
    };
  }
  return page;
}

/** @typedef {{queue: string, "lookup-id": string}} MessagePlace */

/** @type {(given: MessagePlace, signal?: AbortSignal) => Promise<Message>} */
export const message = (given, signal) => get("message", given, signal);

/**
 * For a link that downloads the whole body: a text or a number as UTF-8, and anything else as it is stored.
 * @type {(given: MessagePlace) => string}
 */
export const bodyUrl = (given) => urlOf("body", given);

/**
 * The latest 1,000, newest first.
 * @type {(given: {queue?: string}, signal?: AbortSignal) => Promise<{Discards: Discard[]}>}
 */
export const discards = (given, signal) => get("discards", given, signal);

/**
 * Null if the computer's dead-letter queues do not have it.
 * @param {string} id
 * @param {AbortSignal} [signal]
 * @returns {Promise<MessagePlace | null>}
 */
export async function findDeadLetter(id, signal) {
  for (const name of ["system$;deadletter", "system$;deadxact"]) {
    const [found] = (await messages({ queue: name, id, count: 1 }, signal)).Messages;
    if (found) return { queue: name, "lookup-id": found.LookupId };
  }
  return null;
}

// Changing

/**
 * @type {(given: {
 *   queue: string, transactional?: boolean, journal?: boolean, quota?: number | string, label?: string,
 * }, signal?: AbortSignal) => Promise<{Name: string}>}
 */
export const create = (given, signal) => post("create", given, signal);

/**
 * @type {(given: {
 *   queue: string, label?: string, quota?: number | string, journal?: boolean, "no-journal"?: boolean,
 *   "journal-quota"?: number | string,
 * }, signal?: AbortSignal) => Promise<object>}
 */
export const set = (given, signal) => post("set", given, signal);

/**
 * The body is text.
 * @type {(given: {
 *   queue: string, body: string, label?: string, priority?: number | string, recoverable?: boolean,
 *   transactional?: boolean, "time-to-receive"?: number | string, "dead-letter"?: boolean, ack?: string,
 *   "admin-queue"?: string,
 * }, signal?: AbortSignal) => Promise<{Id: string}>}
 */
export const send = (given, signal) => post("send", given, signal);

/**
 * MessageCount is how many it held just before. With "dry-run" it only counts.
 * It is decided at once and cannot be stopped, but answers only when the last message has gone.
 * @typedef {(given: {queue: string, "dry-run"?: boolean}, signal?: AbortSignal) =>
 *   Promise<{MessageCount: number}>} Emptying
 */

/** @type {Emptying} */
export const purge = (given, signal) => post("purge", given, signal);

/**
 * Its count includes the journal and the subqueues.
 * @type {Emptying}
 */
export const deleteQueue = (given, signal) => post("delete", given, signal);

/**
 * The signal stops it between slices, so that the answer still says how many were done: it is then not
 * Complete, and its Next is not null.
 * @param {string} route
 * @param {Given} given
 * @param {AbortSignal} [signal]
 * @param {(soFar: Tally) => void} [onProgress] Called a few times a second while it goes on.
 * @returns {Promise<Tally>}
 */
async function repair(route, given, signal, onProgress) {
  signal?.throwIfAborted();
  /** @type {Tally} */
  let tally = await post(route, given);
  while (tally.Next !== null && !signal?.aborted) {
    onProgress?.(tally);
    tally = await post(route, { ...given, after: tally.Next });
  }
  return tally;
}

/**
 * @template Order
 * @typedef {(given: Order, signal?: AbortSignal, onProgress?: (soFar: Tally) => void) => Promise<Tally>} Repairing
 */

/** @type {Repairing<Forwarding & {to: string}>} */
export const move = (given, signal, onProgress) => repair("move", given, signal, onProgress);

/** @type {Repairing<Forwarding>} */
export const replay = (given, signal, onProgress) => repair("replay", given, signal, onProgress);

/**
 * It needs a choice.
 * @type {Repairing<Repair>}
 */
export const remove = (given, signal, onProgress) => repair("remove", given, signal, onProgress);

/** @typedef {(given: {queue: string}, signal?: AbortSignal) => Promise<object>} OutgoingAction */

/** @type {OutgoingAction} */
export const pause = (given, signal) => post("pause", given, signal);

/** @type {OutgoingAction} */
export const resume = (given, signal) => post("resume", given, signal);

/** @type {OutgoingAction} */
export const resend = (given, signal) => post("resend", given, signal);
