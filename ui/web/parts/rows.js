// Lists whose rows stay the same elements, so that an update takes no press or focus away.

import { button, el, setChildren, setText } from "../dom.js";

/**
 * @typedef {object} Row
 * @property {string} title
 * @property {string[]} details
 * @property {string} [game] Whose sign it has.
 * @property {{ key: string, label: string, act: () => void }} [action] Equal keys do the same.
 */

/** @param {Row} row */
function createRow({ title, details, game, action }) {
  const facts = el("p", { class: "facts muted" }, ...details.map((detail) => el("span", {}, detail)));
  const item = el("li", {}, el("div", {}, el("b", { dir: "auto" }, title), facts));
  if (game) item.prepend(el("span", { class: "sign", "data-game": game }));
  if (!action) return item;
  const control = button(action.label, action.act);
  control.ariaLabel = `${action.label}: ${[title, ...details].join(", ")}`;
  item.append(control);
  return item;
}

/** @param {string} title */
export function createRows(title, className = "") {
  const [list, count, note] = [el("ul"), el("span", { class: "count" }), el("p", { class: "muted" })];
  const attributes = { class: `card list ${className}`, "aria-label": title };
  const element = el("section", attributes, el("h2", {}, title, " ", count), list, note);
  /** @type {Map<string, HTMLElement>} */
  let items = new Map();

  /** @param {Row[]} rows @param {string} remark With no rows and no remark, the list is hidden. */
  function show(rows, remark = "", total = rows.length) {
    const keyed = rows.map((row) => ({ key: JSON.stringify(row), row }));
    items = new Map(keyed.map(({ key, row }) => [key, items.get(key) ?? createRow(row)]));
    setChildren(list, [...items.values()]);
    setText(count, total ? String(total) : "");
    setText(note, remark);
    element.hidden = !rows.length && !remark;
  }

  return { element, show };
}
