// A store of a test's own, and the command that fills it, serves it and checks it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";

/** @typedef {Record<string, any>} Line One object of the command's --json */

const command = process.env.MQPORT_COMMAND ?? assert.fail("Start the tests with tests/console/run.");

export class Store {
  #folder = mkdtempSync(join(tmpdir(), "mqport-console-"));
  /** @type {Map<import("node:child_process").ChildProcess, Promise<unknown[]>>} */
  #children = new Map();

  /** @param {string[]} words */
  #spawn(words) {
    const child = spawn(command, words, { env: { ...process.env, MQPORT_STORE: join(this.#folder, "store") } });
    const closed = once(child, "close");
    this.#children.set(child, closed);
    return { child, closed };
  }

  /** @param {string[]} words @param {string | Buffer} [input] */
  async #run(words, input) {
    const { child, closed } = this.#spawn(words);
    child.stdin.end(input);
    const [output, errors, [code]] = await Promise.all([text(child.stdout), text(child.stderr), closed]);
    return { output, errors, code };
  }

  /** Runs a command that must succeed or find no message. @param {string[]} words @returns {Promise<Line[]>} */
  async run(...words) {
    const { output, errors, code } = await this.#run([...words, "--json"]);
    assert.ok(code === 0 || code === 3, `mqport ${words.join(" ")}: ${errors}`);
    return output.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
  }

  /** Runs a command that must fail, and gives what it said. @param {string[]} words */
  async refusal(...words) {
    const { errors, code } = await this.#run(words);
    assert.notEqual(code, 0);
    return errors;
  }

  /** Creates a queue with these messages. @param {string} name @param {Line[]} messages @param {Line} [settings] */
  async fill(name, messages, settings = {}) {
    const lines = [{ PathName: `.\\private$\\${name}`, ...settings }, ...messages];
    const { errors, code } = await this.#run(["import", "--all"], lines.map((line) => JSON.stringify(line)).join("\n"));
    assert.equal(code, 0, errors);
  }

  /** @param {string} queue @param {string} label @param {Buffer} bytes */
  async send(queue, label, bytes) {
    const { errors, code } = await this.#run(["send", queue, "--label", label], bytes);
    assert.equal(code, 0, errors);
  }

  /** @param {string} queue @returns {Promise<string[]>} */
  async labels(queue) {
    return (await this.run("peek", queue, "--all")).map((message) => message.Label);
  }

  /** @param {string} queue */
  async status(queue) {
    return (await this.run("status", queue))[0];
  }

  /** Starts a command that goes on running, and waits for its first line. @param {string[]} words */
  async start(...words) {
    const { child, closed } = this.#spawn(words);
    const errors = text(child.stderr);
    for await (const line of createInterface({ input: child.stdout })) {
      return { line, pid: child.pid, stop: () => (child.kill(), closed) };
    }
    throw new Error(`mqport ${words.join(" ")}: ${await errors}`);
  }

  async remove() {
    for (const child of this.#children.keys()) child.kill("SIGKILL");
    await Promise.all(this.#children.values());
    rmSync(this.#folder, { recursive: true });
  }
}
