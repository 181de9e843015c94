// Every finished game, a page at a time.

import { button, el, form, setText } from "../dom.js";
import { words } from "../words.js";
import { attempt, createRefusalPlace, tell } from "./asking.js";
import { saveFile } from "./controls.js";
import { setUsable } from "./lists.js";
import { showReview } from "./review.js";
import { GAMES_PER_ANSWER, termsOf } from "./rows.js";
import { text } from "./words.js";

/** @import { Desk } from "./desk.js" @import { PastGame } from "./rows.js" */

const says = text.games;
const SUGGESTIONS = 20;

/** @param {PastGame} past @param {() => void} onReview */
function createItem(past, onReview) {
  const title = words.pairing(past.players);
  const review = button(text.review.open, onReview, "link");
  review.ariaLabel = text.about(text.review.open, title);
  const about = el("div", {}, el("b", {}, title), el("p", { class: "muted" }, says.detail(past, termsOf(past))));
  return el("li", {}, about, el("span", {}, says.outcome(past)), review);
}

/** @param {Desk} desk @param {string} name */
function createMemberField(desk, name) {
  const input = el("input", { type: "search", list: "names", "aria-label": says.member, placeholder: says.member });
  const names = el("datalist", { id: "names" });
  function suggest() {
    const fitting = desk.names().filter((name) => name.toLowerCase().includes(input.value.toLowerCase()));
    names.replaceChildren(...fitting.slice(0, SUGGESTIONS).map((value) => el("option", { value })));
  }
  input.value = name;
  input.addEventListener("input", suggest);
  suggest();
  return { input, names };
}

/** @param {Desk} desk @param {string} name Empty for everyone's. */
export function showPastGames(desk, name) {
  /** @type {string | undefined} */
  let member;
  /** The id that each page up to this one starts below. @type {(number | undefined)[]} */
  let starts = [];
  /** @type {number | undefined} */
  let nextStart;
  let isSaving = false;
  const { input, names } = createMemberField(desk, name);
  const [list, refusal] = [el("ul", { class: "rows" }), createRefusalPlace()];
  const [page, note] = [el("span", { class: "muted", role: "status" }), el("p", { class: "muted" })];
  const newer = button(says.newer, () => starts.length > 1 && load(member, starts.slice(0, -1)));
  const older = button(says.older, () => nextStart && load(member, [...starts, nextStart]));
  const save = button(says.save, () => isSaving || attempt(saveRecords, refusal));
  const review = (/** @type {PastGame} */ past) => attempt(() => showReview(desk, past), refusal);
  const filter = () => load(input.value.trim() || undefined, [undefined]);

  /** @param {string | undefined} whose @param {typeof starts} wanted */
  function load(whose, wanted) {
    attempt(async () => {
      /** @type {PastGame[]} */
      const games = await desk.read({ do: "games", member: whose, before: wanted.at(-1) });
      [member, starts, nextStart] = [whose, wanted, games[GAMES_PER_ANSWER - 1]?.id];
      list.replaceChildren(...games.map((past) => createItem(past, () => review(past))));
      list.scrollTop = 0;
      setText(note, games.length ? "" : starts.length > 1 ? says.noOlder : says.none);
      setText(page, says.page(starts.length));
      setUsable(newer, starts.length > 1);
      setUsable(older, nextStart !== undefined);
      save.hidden = !games.length && starts.length === 1;
    }, refusal);
  }

  async function saveRecords() {
    const [whose, records] = [member, /** @type {string[]} */ ([])];
    isSaving = true;
    try {
      let before;
      do {
        const rows = await desk.read({ do: "games", member: whose, before, records: true });
        records.push(...rows.map((row) => `${row.text}\n`));
        setText(save, says.saving(records.length));
        before = /** @type {number | undefined} */ (rows[GAMES_PER_ANSWER - 1]?.id);
      } while (before && save.isConnected);
      if (save.isConnected) saveFile(says.file, records);
    } finally {
      isSaving = false;
      setText(save, says.save);
    }
  }

  const search = form("row entry", filter, input, names, el("button", {}, says.filter), save);
  const pager = el("nav", { class: "row pager", "aria-label": says.pages }, newer, page, older);
  tell(says.title, el("div", { class: "stack past-games" }, search, refusal, list, note, pager));
  filter();
}
