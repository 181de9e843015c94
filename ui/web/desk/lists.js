// Long lists that change under the reader's hands.

import { button, el, setChildren, setText } from "../dom.js";
import { words } from "../words.js";

const PAGE_SIZE = 50;

/**
 * An item stays the same element for as long as its key does, and so keeps the focus.
 * @template Row
 * @param {HTMLElement} parent
 * @param {(row: Row, index: number) => unknown} keyOf
 * @param {(row: Row) => { element: HTMLElement, show?: (row: Row) => void }} create
 * @returns {(rows: Row[]) => void}
 */
export function keepItems(parent, keyOf, create) {
  /** @type {Map<unknown, ReturnType<typeof create>>} */
  let items = new Map();
  return (rows) => {
    const earlier = items;
    items = new Map();
    rows.forEach((row, index) => {
      const key = keyOf(row, index);
      const item = earlier.get(key) ?? create(row);
      item.show?.(row);
      items.set(key, item);
    });
    const elements = Array.from(items.values(), (item) => item.element);
    setChildren(parent, elements);
  };
}

/** The key of an item that is drawn once, and replaced when it changes. @param {unknown} row @param {number} index */
export const byContent = (row, index) => JSON.stringify([row, index]);

/** Unlike a disabled button, this one keeps the focus. @param {HTMLElement} control @param {boolean} isUsable */
export const setUsable = (control, isUsable) => control.setAttribute("aria-disabled", String(!isUsable));

/** @param {string} label @param {HTMLElement} scroller @param {() => void} onTurn */
export function createPager(label, scroller, onTurn) {
  let [page, pages] = [1, 1];
  /** @param {number} wanted */
  function turnTo(wanted) {
    page = wanted;
    scroller.scrollTop = 0;
    onTurn();
  }
  const previous = button(words.lobby.previous, () => turnTo(page - 1));
  const next = button(words.lobby.next, () => turnTo(page + 1));
  const number = el("span", { class: "muted", role: "status" });
  const element = el("nav", { class: "row pager", "aria-label": label, hidden: "" }, previous, number, next);

  /** @template Row @param {Row[]} rows @returns {Row[]} Those on the page. */
  function cut(rows) {
    pages = Math.max(1, Math.ceil(rows.length / PAGE_SIZE));
    page = Math.min(Math.max(page, 1), pages);
    element.hidden = pages === 1;
    setUsable(previous, page > 1);
    setUsable(next, page < pages);
    setText(number, words.lobby.page(page, pages));
    return rows.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  }

  return { element, cut, rewind: () => turnTo(1) };
}
