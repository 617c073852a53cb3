// Figures, times and other people's text, in words.

const grouped = new Intl.NumberFormat("en-US");
const rounded = new Intl.NumberFormat("en-US", { maximumFractionDigits: 1 });

/** @param {number} value */
export const count = (value) => grouped.format(value);

/** @param {number} value @param {string} noun */
export const plural = (value, noun) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

/** @param {number} perSecond */
export const rate = (perSecond) => rounded.format(perSecond < 10 ? perSecond : Math.round(perSecond));

/** @param {number} bytes */
export function size(bytes) {
  const units = ["B", "KB", "MB", "GB", "TB"];
  const power = Math.min(units.length - 1, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  return `${rounded.format(bytes / 1024 ** power)} ${units[power]}`;
}

/** @param {number} seconds */
export function duration(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  if (whole < 60) return `${whole} s`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min`;
  if (whole < 86400) return `${Math.floor(whole / 3600)} h ${Math.floor(whole / 60) % 60} min`;
  return `${count(Math.floor(whole / 86400))} d ${Math.floor(whole / 3600) % 24} h`;
}

const dates = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "long" });

/** In the browser's time zone, which it names. @param {string | number} time ISO 8601, or milliseconds since 1970 */
export const date = (time) => dates.format(new Date(time));

// Controls, line separators, and the marks that turn the direction of text or hide in it.
const unseen = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\u200B\uFEFF]/gu;

/** @param {string} character */
const codePoint = (character) => `<U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`;

/** One line, with what cannot be seen spelled out as the command's tables do. @param {string} text */
export const visible = (text) => text.replace(unseen, codePoint);

/** The same, but keeps line ends and tabs. @param {string} text */
export const visibleLines = (text) =>
  text
    .replaceAll("\r\n", "\n")
    .replace(unseen, (found) => (found === "\n" || found === "\t" ? found : codePoint(found)));

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
