// The rules, and questions before what cannot be taken back.

import { button, el } from "../dom.js";
import { words } from "../words.js";

/** @param {string} title @param {(close: () => void) => Node[]} content */
export function showDialog(title, content) {
  const dialog = el("dialog", { "aria-label": title }, el("h2", {}, title));
  dialog.append(...content(() => dialog.close()));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {("dots" | "othello")[]} games */
export function showRules(games) {
  /** @param {string} title @param {string} text */
  const topic = (title, text) => el("section", {}, el("h3", {}, title), el("p", {}, text));
  showDialog(words.rules.title, (close) => [
    ...games.map((game) => topic(words.games[game], words.rules[game])),
    topic(words.rules.controlsTitle, words.rules.controls),
    button(words.actions.close, close, "primary"),
  ]);
}

/**
 * The harmless answer comes first, and so has the focus.
 * @param {string} question
 * @param {string} label
 * @param {() => void} act
 */
export function askFirst(question, label, act, harmless = words.actions.keepPlaying, detail = "") {
  showDialog(question, (close) => {
    const agree = button(label, act, "primary");
    agree.addEventListener("click", close);
    return [el("p", {}, detail), el("div", { class: "row" }, button(harmless, close), agree)];
  });
}
