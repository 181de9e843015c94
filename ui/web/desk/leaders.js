// The standings, as the projector shows them: large, and in columns where there is room.

import { el } from "../dom.js";
import { byContent, keepItems } from "./lists.js";
import { text } from "./words.js";

/** @import { Standing } from "./rows.js" */

export const ROWS_PER_COLUMN = 10;

/** @param {Standing} standing */
function createRow({ rank, name, points }) {
  return el(
    "tr",
    { class: rank === 1 && points > 0 ? "leader" : "" },
    el("td", {}, `${rank}`),
    el("th", { scope: "row" }, el("bdi", {}, name)),
    el("td", {}, text.points(points)),
  );
}

/** @param {Standing[]} standings */
function createColumn(standings) {
  const headings = text.projector.columns.map((heading) => el("th", { scope: "col" }, heading));
  const [head, body] = [el("thead", {}, el("tr", {}, ...headings)), el("tbody", {}, ...standings.map(createRow))];
  return { element: el("table", {}, head, body) };
}

export function createLeaders() {
  const element = el("section", { class: "card leaders", "aria-label": text.standings.title });
  const showColumns = keepItems(element, byContent, createColumn);

  /** @param {Standing[]} standings */
  function show(standings) {
    const count = Math.ceil(standings.length / ROWS_PER_COLUMN);
    const column = (/** @type {number} */ at) => standings.slice(at * ROWS_PER_COLUMN, (at + 1) * ROWS_PER_COLUMN);
    element.hidden = !count;
    showColumns(Array.from({ length: count }, (_, index) => column(index)));
  }

  return { element, show };
}
