// The tournament's rounds, and the way from one to the next.

import { button, el, setText } from "../dom.js";
import { parseTerms } from "../reports.js";
import { attempt, confirm } from "./asking.js";
import { createPager, keepItems, setUsable } from "./lists.js";
import { createPairing } from "./pairing.js";
import { createListReader } from "./poll.js";
import { roundOf } from "./rows.js";
import { askToStart } from "./start.js";
import { text } from "./words.js";

/** @import { Pairing, PastGame, Tournament } from "./rows.js" */

const says = text.round;

/** @param {import("./desk.js").Desk} desk */
export function createRounds(desk) {
  /** An earlier round that the organiser is looking at. @type {{ tournament: number, round: number } | null} */
  let chosen = null;
  /** @type {Tournament | null} */
  let tournament = null;
  let shownRound = 0;
  let finalScores = { key: "", byId: /** @type {Map<number, number[]>} */ (new Map()) };
  const readPairings = createListReader(desk.orders);

  const [heading, bye] = [el("h2", { tabindex: "-1" }), el("p", { class: "muted" })];
  const [progress, list] = [el("p", { role: "status" }), el("ul", { class: "rows" })];
  const steps = el("nav", { class: "steps", "aria-label": says.rounds });
  const pager = createPager(says.pages, list, desk.refresh);
  const start = button(text.start.title, () => askToStart(desk, () => (chosen = null)), "primary");
  const next = button(says.next, () => attempt(pairNext), "primary");
  const end = button(says.end.label, () => confirm(says.end, () => desk.change({ do: "end" })), "danger");
  const showSteps = keepItems(steps, (/** @type {number} */ round) => round, createStep);
  const showBoards = keepItems(
    list,
    (/** @type {Pairing} */ pairing) => pairing.id,
    (pairing) => createPairing(desk, pairing),
  );
  const element = el(
    "section",
    { class: "card stack rounds", "aria-label": says.title },
    el("div", { class: "bar" }, heading, steps),
    list,
    bye,
    pager.element,
    el("div", { class: "bar" }, progress, el("div", { class: "row" }, end, next, start)),
  );

  async function pairNext() {
    if (next.ariaDisabled === "true") return;
    setUsable(next, false);
    chosen = null;
    await desk.change({ do: "next" });
    heading.focus();
  }

  /** @param {number} round */
  function createStep(round) {
    const step = button(`${round}`, () => {
      chosen = tournament && round < tournament.round ? { tournament: tournament.number, round } : null;
      pager.rewind();
    });
    step.ariaLabel = says.numbered(round);
    return { element: step, show: () => step.setAttribute("aria-current", String(round === shownRound)) };
  }

  /** A table that has been cleared has left its score in the archive. @param {Pairing[]} boards */
  async function withFinalScores(boards) {
    const ids = boards.filter((board) => board.points && !board.score).map((board) => board.id);
    if (ids.length && ids.join() !== finalScores.key) {
      /** @type {PastGame[]} */
      const games = await desk.read({ do: "games", tournament: tournament?.number, before: Math.max(...ids) + 1 });
      finalScores = { key: ids.join(), byId: new Map(games.map((game) => [game.id, game.score])) };
    }
    return boards.map((board) => ({ ...board, score: board.score ?? finalScores.byId.get(board.id) ?? null }));
  }

  /** @param {Tournament | null} latest @param {unknown} sign Changes when the boards are likely to have. */
  async function update(latest, sign) {
    tournament = latest;
    if (chosen?.tournament !== latest?.number) chosen = null;
    const round = roundOf(latest ? await readPairings({ do: "pairings", round: chosen?.round }, sign) : []);
    showBoards(await withFinalScores(pager.cut(round.boards)));
    shownRound = round.number;
    showSteps(Array.from({ length: latest?.round ?? 0 }, (_, index) => index + 1));
    list.dataset.game = latest ? parseTerms(latest.terms).game : "";
    list.hidden = steps.hidden = !latest;
    setText(heading, latest ? says.heading(round.number, latest.rounds) : says.title);
    setText(bye, round.bye ? says.bye(round.bye) : "");
    setText(progress, latest ? says.progress(latest) : says.none);
    start.hidden = latest?.over === false;
    end.hidden = !start.hidden;
    next.hidden = !desk.hasRoundsLeft();
    setUsable(next, latest?.running === 0);
  }

  return { element, update };
}
