// Asks again and again, one request at a time, while the tab can be seen.

const interval = 2000;

/**
 * Runs `load` now and after each pause, until `signal` aborts.
 * @param {AbortSignal} signal
 * @param {() => Promise<void>} load
 * @param {(error: unknown) => void} report Takes each failure, and null after each success
 * @returns {() => void} Cuts the pause short
 */
export function keepFresh(signal, load, report) {
  let timer = 0;
  let running = false;
  let again = false;

  async function run() {
    clearTimeout(timer);
    again = running;
    if (running || signal.aborted) return;
    running = true;
    const start = performance.now();
    const failure = await load().then(
      () => null,
      (/** @type {unknown} */ error) => error,
    );
    running = false;
    if (signal.aborted) return;
    report(failure);
    // A slow store is left alone for most of the time.
    const pause = Math.max(interval, Math.min(4 * (performance.now() - start), 5 * interval));
    timer = window.setTimeout(again ? run : runIfSeen, again ? 0 : pause);
  }

  function runIfSeen() {
    if (!document.hidden && !running) void run();
  }

  document.addEventListener("visibilitychange", runIfSeen, { signal });
  void run();
  return () => void run();
}
