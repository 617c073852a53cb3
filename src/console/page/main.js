// The frame: shows the view that the URL names, keeps it fresh, and says when that fails.

import * as api from "./api.js";
import { discardsView } from "./discards.js";
import { h, part, patch } from "./dom.js";
import { messageView } from "./message.js";
import { queueView } from "./queue.js";
import { queuesView } from "./queues.js";
import { keepFresh } from "./refresh.js";
import { here, href } from "./router.js";
import { visible } from "./format.js";
import { failure } from "./widgets.js";

/** @import { Context, View } from './router.js' */

/** @type {Map<string, (context: Context) => View>} */
const views = new Map([
  ["queue", queueView],
  ["message", messageView],
  ["discards", discardsView],
]);

/** @type {api.About | undefined} */
let about;
/** @type {{place: string, view: View, leaving: AbortController} | undefined} */
let shown;
/** How far each URL was scrolled when it was left. @type {Map<string, number>} */
const scrolled = new Map();

function drawFrame() {
  const inDiscards = here().path === "discards";
  patch(
    part("views"),
    h("a", { href: href(""), "aria-current": !inDiscards && "true" }, "Queues"),
    h("a", { href: href("discards"), "aria-current": inDiscards && "true" }, "Discards"),
  );
  const title = part("view").querySelector("h1")?.textContent;
  document.title = [title, about && visible(about.computer), "mqport"].filter(Boolean).join(" · ");
  if (!about) return;
  patch(part("computer"), visible(about.computer));
  patch(part("footer"), `mqport ${about.version}`);
  patch(
    part("mode"),
    about.readOnly &&
      h(
        "p",
        {},
        h("strong", {}, "Read-only. "),
        "To change anything, start the console without ",
        h("code", {}, "--read-only"),
        ".",
      ),
  );
}

/** @param {unknown} error Null if all is well */
function report(error) {
  part("view").classList.toggle("stale", error instanceof api.ServerGone);
  patch(part("problem"), error !== null && failure(error));
  drawFrame();
}

function show() {
  const { path, query } = here();
  const place = JSON.stringify([path, query.queue]);
  // Only an entry that Back or Forward returns to has a state.
  let scrollTarget = history.state ? scrolled.get(location.href) : undefined;
  history.replaceState({}, "");
  document.querySelector("dialog")?.close();
  if (shown?.place === place && shown.view.follow) {
    shown.view.follow(query);
    return;
  }

  const isFirst = !shown;
  shown?.leaving.abort();
  const leaving = new AbortController();
  const { signal } = leaving;
  const view = (views.get(path) ?? queuesView)({
    query,
    signal,
    mayChange: () => about?.readOnly === false,
    refresh: () => refresh(),
  });
  shown = { place, view, leaving };
  part("view").replaceChildren(...view.content);
  report(null);
  scrollTo(0, 0);
  if (!isFirst) part("view").querySelector("h1")?.focus({ preventScroll: true });

  const refresh = keepFresh(
    signal,
    async () => {
      about ??= await api.about(signal);
      await view.load();
      if (scrollTarget && !signal.aborted) scrollTo(0, scrollTarget);
      scrollTarget = undefined;
    },
    report,
  );
}

history.scrollRestoration = "manual";
addEventListener("hashchange", (event) => {
  scrolled.set(event.oldURL, scrollY);
  show();
});
show();
