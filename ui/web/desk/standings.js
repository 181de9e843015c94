// The table of this tournament or an earlier one.

import { button, el, setText } from "../dom.js";
import { attempt } from "./asking.js";
import { saveFile } from "./controls.js";
import { byContent, createPager, keepItems } from "./lists.js";
import { createListReader } from "./poll.js";
import { text } from "./words.js";

/** @import { Standing, Tournament } from "./rows.js" */

const says = text.standings;

/** @param {number | null} points @param {number} index */
function createChip(points, index) {
  const label = says.inRound(index + 1, points);
  const chip = el("span", { class: "chip", role: "img", "aria-label": label, title: label });
  chip.dataset.points = `${points}`;
  chip.append(points === null ? "·" : text.points(points));
  return chip;
}

/** @param {Standing} standing */
function createRow({ rank, name, withdrawn, rounds, points, buchholz, sonneborn_berger, wins }) {
  const who = [el("bdi", {}, name), el("span", { class: "tag" }, withdrawn ? says.withdrawn : "")];
  const element = el(
    "tr",
    {},
    el("td", { class: "muted" }, `${rank}`),
    el("th", { scope: "row" }, ...who),
    el("td", {}, el("div", { class: "chips" }, ...rounds.map(createChip))),
    el("td", { class: "points" }, text.points(points)),
    ...[buchholz, sonneborn_berger, wins].map((value) => el("td", { class: "muted" }, text.points(value))),
  );
  return { element };
}

/** @param {import("./desk.js").Desk} desk */
export function createStandings(desk) {
  let latestNumber = 0;
  const readStandings = createListReader(desk.orders);
  const which = el("select", { "aria-label": says.which });
  const columns = says.columns.map(([short, long]) => el("th", { scope: "col" }, el("abbr", { title: long }, short)));
  const [body, note] = [el("tbody"), el("p", { class: "muted" })];
  const table = el("table", { "aria-label": says.title }, el("thead", {}, el("tr", {}, ...columns)), body);
  const scroller = el("div", { class: "rows", tabindex: "0", role: "group", "aria-label": says.title }, table);
  const showRows = keepItems(body, byContent, createRow);
  const pager = createPager(says.pages, scroller, desk.refresh);
  const save = button(says.save, () => attempt(saveCsv), "link");
  which.addEventListener("change", pager.rewind);

  async function saveCsv() {
    const tournament = Number(which.value);
    const [row] = await desk.read({ do: "standings", tournament, csv: true });
    saveFile(says.file(tournament), [row.text]);
  }

  /** @param {Tournament | null} latest @param {unknown} sign Changes when the table is likely to have. */
  async function update(latest, sign) {
    while (latest && latestNumber < latest.number) {
      latestNumber++;
      which.prepend(el("option", { value: `${latestNumber}` }, says.tournament(latestNumber)));
      which.selectedIndex = 0;
    }
    const rows = latest ? await readStandings({ do: "standings", tournament: Number(which.value) }, sign) : [];
    showRows(pager.cut(rows));
    scroller.hidden = save.hidden = !latest;
    which.hidden = latestNumber < 2;
    setText(note, latest ? says.key : says.none);
  }

  const header = el("div", { class: "bar" }, el("h2", {}, says.title), which, save);
  const element = el("section", { class: "card stack standings", "aria-label": says.title }, header);
  element.append(scroller, pager.element, note);
  return { element, update };
}
