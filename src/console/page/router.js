// Where each view is. All of it is in the URL's hash, so Back, Reload and bookmarks work.

/** @typedef {Record<string, string | undefined>} Query */

/**
 * @typedef {object} Context What the frame gives a view.
 * @property {Query} query
 * @property {AbortSignal} signal Aborts when the view is left.
 * @property {() => boolean} mayChange
 * @property {() => void} refresh Has `load` called soon.
 */

/**
 * @typedef {object} View
 * @property {HTMLElement[]} content With one h1.
 * @property {() => Promise<void>} load Asks the server and draws. It is called again and again.
 * @property {(query: Query) => void} [follow] Takes a new URL for the same queue, in place of a new view.
 */

/** Leaves out what is empty. @param {string} path @param {Query} query */
export function href(path, query = {}) {
  const given = new URLSearchParams(Object.entries(query).flatMap(([name, value]) => (value ? [[name, value]] : [])));
  return `#/${path}?${given}`.replace(/\?$/, "");
}

export function here() {
  const [, path = "", query = ""] = /^#\/?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  return { path, query: /** @type {Query} */ (Object.fromEntries(new URLSearchParams(query))) };
}

/** @param {string} path @param {Query} [query] */
export function go(path, query) {
  location.hash = href(path, query);
}

/** Changes the URL, and adds no step for Back. @param {string} path @param {Query} query */
export function amend(path, query) {
  history.replaceState(history.state, "", href(path, query));
}
