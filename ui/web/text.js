// What someone has typed, made fit for a request.

/** One line, or nothing if the referee would find nothing in it. @param {string} text */
export function cleaned(text) {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  return /[^\p{Cf} ]/u.test(line) ? line : "";
}
