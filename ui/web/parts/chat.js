// A table's chat.

import { button, el, form } from "../dom.js";
import { isWaiting } from "../table.js";
import { words } from "../words.js";

/** The referee takes 1,024 bytes, and one UTF-16 unit makes at most three. */
const MAX_LENGTH = "340";

/** @param {(text: string) => void} onSay */
export function createChat(onSay) {
  const text = words.chat;
  const log = el("ul", { class: "log", tabindex: "0", "aria-label": text.title });
  const input = el("input", { maxlength: MAX_LENGTH, autocomplete: "off", enterkeyhint: "send", dir: "auto" });
  input.placeholder = input.ariaLabel = text.field;
  const send = el("button", { class: "send" }, text.send);
  const quick = text.quick.map((message) => button(message, () => onSay(message), "quick"));

  function submit() {
    onSay(input.value);
    input.value = "";
  }

  const entry = form("row", submit, input, send, ...quick);
  const element = el("section", { class: "card chat" }, log, entry);
  /** @type {import("../table.js").Message[]} */
  let shown = [];

  /** @param {import("../table.js").Table} table @param {boolean} isOnline */
  function show(table, isOnline) {
    entry.hidden = !table.you;
    element.hidden = !table.names[1] || (!table.you && table.chat.length === 0);
    // The field stays open, so that a short loss of the link takes neither the text nor the keyboard away.
    for (const control of [send, ...quick]) control.disabled = !isOnline || isWaiting(table);
    if (table.chat === shown) return;
    shown = table.chat;
    const items = shown.map(({ player, text }) =>
      el(
        "li",
        { "data-player": String(player) },
        el("bdi", {}, table.names[player - 1]),
        " ",
        el("span", { dir: "auto" }, text),
      ),
    );
    log.replaceChildren(...items);
    log.scrollTop = log.scrollHeight;
  }

  return { element, show };
}
