// Lays out a body. JSON and XML are split into tokens and never rebuilt, so every number, key and entity stays as it was sent.

// Deeper levels are not indented further, so the result grows no faster than the body.
const deepest = 32;

/** @param {number} depth */
const newLine = (depth) => `\n${"  ".repeat(Math.max(0, Math.min(depth, deepest)))}`;

/** @param {string} text */
export function isJson(text) {
  try {
    JSON.parse(text);
    return /^\s*[[{]/.test(text);
  } catch {
    return false;
  }
}

/** @param {string} text Valid JSON, or the start of it */
export function indentJson(text) {
  let depth = 0;
  return text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"?|\{\s*\}|\[\s*\]|[{}[\],:]|\s+/g, (token) => {
    if (token.startsWith('"')) return token;
    if (token === "{" || token === "[") return token + newLine(++depth);
    if (token === "}" || token === "]") return newLine(--depth) + token;
    if (token === ",") return token + newLine(depth);
    return token === ":" ? ": " : token.replace(/\s+/, "");
  });
}

/** @param {string} text */
export const isXml = (text) => /^\s*<[?!\p{L}_]/u.test(text);

const xmlToken = /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<(?:"[^"<]*"|'[^'<]*'|[^<>])*>?|[^<]+/g;

/** An element that holds only text stays on one line. @param {string} text */
export function indentXml(text) {
  let depth = 0;
  let onOpeningLine = false;
  return text
    .replace(xmlToken, (token) => {
      if (!token.trim()) return "";
      if (!token.startsWith("<") || token.startsWith("<![CDATA["))
        return onOpeningLine ? token : newLine(depth) + token.trim();
      if (token.startsWith("</")) {
        depth--;
        const line = onOpeningLine ? token : newLine(depth) + token;
        onOpeningLine = false;
        return line;
      }
      onOpeningLine = !/^<[?!]/.test(token) && !token.endsWith("/>");
      return newLine(onOpeningLine ? depth++ : depth) + token;
    })
    .trimStart();
}

/** @param {Uint8Array} bytes @param {number} width Bytes on a line */
export function hexDump(bytes, width) {
  const lines = [];
  for (let offset = 0; offset < bytes.length; offset += width) {
    const row = [...bytes.subarray(offset, offset + width)];
    const digits = row.map((byte) => byte.toString(16).padStart(2, "0")).join(" ");
    const letters = row.map((byte) => (byte >= 32 && byte < 127 ? String.fromCharCode(byte) : ".")).join("");
    lines.push(`${offset.toString(16).padStart(6, "0")}  ${digits.padEnd(width * 3)} ${letters}`);
  }
  return lines.join("\n");
}
