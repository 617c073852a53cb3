// Makes elements, and brings those on the page up to date. A string only ever becomes a text node.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Child | (Child | Child[])[]} Children */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} Attributes */

const handlers = ["onclick", "onchange", "oninput", "onsubmit"];

/** @param {Children[]} children @returns {Node[]} */
function nodesOf(children) {
  return children.flat(2).flatMap((child) => {
    if (child === false || child === null || child === undefined || child === "") return [];
    return child instanceof Node ? child : document.createTextNode(String(child));
  });
}

/** @param {Element} element @param {Attributes} attributes @param {Children[]} children */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Reflect.set(element, name, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...nodesOf(children));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {Children[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  fill(element, attributes, children);
  return element;
}

/** @param {string} tag @param {Attributes} attributes @param {Children[]} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  fill(element, attributes, children);
  return element;
}

/** An element of index.html. @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Node} node @param {Node} model */
function copyInto(node, model) {
  if (node === model) return;
  if (!(node instanceof Element && model instanceof Element)) {
    if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
    return;
  }
  for (const name of node.getAttributeNames()) {
    if (!model.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  for (const name of handlers) Reflect.set(node, name, Reflect.get(model, name));
  if (node instanceof HTMLInputElement && model instanceof HTMLInputElement) {
    node.checked = model.checked;
    node.indeterminate = model.indeterminate;
  }
  patch(node, [...model.childNodes]);
}

/** Moving such a node would lose the focus or the selected text. @param {Node} node */
function inUse(node) {
  return node.contains(document.activeElement) || node.contains(getSelection()?.anchorNode ?? null);
}

/** Names each node by its `data-key`, or else by its place among those of its tag. @param {Node[]} nodes */
function byKey(nodes) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return new Map(
    nodes.map((node) => {
      const kind = `${node.nodeName} ${node instanceof Element ? node.getAttribute("data-key") : ""}`;
      const place = counts.get(kind) ?? 0;
      counts.set(kind, place + 1);
      return [`${place} ${kind}`, node];
    }),
  );
}

/**
 * Makes the content of `parent` look like `children`, and touches only what differs. Text fields belong outside it.
 * @param {Element} parent @param {Children[]} children
 */
export function patch(parent, ...children) {
  const present = byKey([...parent.childNodes]);
  const wanted = byKey(nodesOf(children));
  for (const [key, node] of present) {
    if (!wanted.has(key)) parent.removeChild(node);
  }
  /** @type {Node | null} */
  let next = parent.firstChild;
  for (const [key, model] of wanted) {
    const node = present.get(key) ?? model;
    copyInto(node, model);
    if (node === next || (node !== model && inUse(node))) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}
