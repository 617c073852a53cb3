// An outgoing queue, between two real servers.

import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { connect, createServer } from "node:net";
import { listening, markup, scenario } from "./browser.js";
import { announced, button, link, openQueue, region, shows } from "./steps.js";
import { Store } from "./store.js";

const queue = "DIRECT=OS:warehouse\\private$\\orders";
const [one, two, three] = ["one", "two", "three"].map(markup);

/**
 * Starts a computer behind a relay, which sees what is transmitted to it and loses its acknowledgments.
 * @param {import("node:test").TestContext} test
 */
async function startWarehouse(test) {
  const store = new Store();
  test.after(() => store.remove());
  await store.fill("orders", [], { IsTransactional: 1 });
  await store.run("config", "computer-name", "warehouse");
  const deaf = createServer((socket) => socket.resume().on("error", () => socket.destroy()));
  const sender = `127.0.0.1=127.0.0.1:${await listening(test, deaf)}`;
  const { line } = await store.start("serve", "--listen", "127.0.0.2:0", "--peer", sender);

  let transmitted = "";
  const wire = new EventEmitter();
  const relay = createServer((near) => {
    const far = connect(Number(line.match(/127\.0\.0\.2:(\d+)/)?.[1]), "127.0.0.2");
    near.pipe(far);
    // In [MS-MQQB], EstablishConnection and ConnectionParameters.
    let handshakeLeft = 572 + 32;
    far.on("data", (bytes) => {
      if (handshakeLeft > 0) near.write(bytes.subarray(0, handshakeLeft));
      handshakeLeft -= bytes.length;
    });
    near.on("error", () => far.destroy());
    far.on("error", () => near.destroy());
    near.on("data", (bytes) => wire.emit("data", (transmitted += bytes.toString("latin1"))));
  });

  /** @param {string} label */
  const copiesOf = (label) => transmitted.split(Buffer.from(label, "utf16le").toString("latin1")).length - 1;
  /** @param {string} label @param {number} copies */
  async function hasSeen(label, copies) {
    // Sooner than the sender's own resend, which comes after 30 seconds.
    const signal = AbortSignal.timeout(15_000);
    while (copiesOf(label) < copies) await once(wire, "data", { signal });
  }
  return { store, port: await listening(test, relay), copiesOf, hasSeen };
}

export default () => {
  scenario("explains an outgoing queue, and pauses, resumes and resends", async ({ store, page, open, test }) => {
    const warehouse = await startWarehouse(test);
    /** @param {string} label */
    const send = (label) => store.run("send", queue, "x", "--label", label, "--transactional");
    /** @param {string} name */
    const stretch = (name) => region(page, "Exactly-once stream").getByRole("listitem").filter({ hasText: name });
    await send(one);
    await send(two);
    await open();
    await shows(page.getByRole("row").filter({ has: link(page, queue) }), "Stuck");
    await openQueue(page, queue);
    await shows(page.getByRole("main"), (await store.status(queue)).Reason);
    await shows(stretch("Not yet sent"), "2 messages");

    await store.start("serve", "--listen", "127.0.0.1:0", "--peer", `warehouse=127.0.0.1:${warehouse.port}`);
    await warehouse.hasSeen(two, 1);
    assert.equal(warehouse.copiesOf(two), 1);
    await button(page, "Resend").click();
    await warehouse.hasSeen(two, 2);

    await button(page, "Pause").click();
    await announced(page, "Paused");
    assert.equal((await store.status(queue)).StateName, "paused");
    await send(three);
    await page.reload();
    await shows(stretch("Not yet sent"), "1 message");
    await shows(stretch("Sent, not acknowledged"), /2 messages.*EodFirstNonAck 1 to EodLastNonAck 2.*resend/);
    assert.equal(warehouse.copiesOf(three), 0);

    await button(page, "Resume").click();
    await announced(page, "Resumed");
    assert.notEqual((await store.status(queue)).StateName, "paused");
    await warehouse.store.run("peek", "orders", "--label", three, "--count", "1", "--timeout", "15000");
    assert.deepEqual(await warehouse.store.labels("orders"), [one, two, three]);
  });
};
