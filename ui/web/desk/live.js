// A game in play, as the projector shows it.

import { createBoard } from "../boards/board.js";
import { el, setText } from "../dom.js";
import { formatTime } from "../parts/player.js";
import { parseTerms } from "../reports.js";
import { words } from "../words.js";
import { viewOf } from "./rows.js";

/** @typedef {import("./rows.js").LiveGame & { heardAt: number, label: string }} ShownGame */

/** @param {number} player */
function createSide(player) {
  const [score, name, clock] = [el("b", { class: "badge" }), el("bdi"), el("span", { role: "timer" })];
  return { score, name, clock, element: el("div", { class: "rival", "data-player": `${player}` }, score, name, clock) };
}

/** @param {ShownGame} first */
export function createLiveGame(first) {
  const terms = parseTerms(first.terms);
  const [board, sides, label] = [createBoard(terms), [createSide(1), createSide(2)], el("p", { class: "label" })];
  const element = el(
    "li",
    { class: "card live-game", "data-game": terms.game },
    el("div", { class: "stage" }, board.element),
    el("div", { class: "rivals" }, label, ...sides.map((side) => side.element)),
  );
  /** @type {ShownGame | null} */
  let drawn = null;

  /** @param {ShownGame} game */
  function show(game) {
    // Between polls, only the clocks change.
    if (game !== drawn) board.show(viewOf(game, game.players));
    drawn = game;
    element.ariaLabel = words.pairing(game.players);
    setText(label, game.label);
    sides.forEach(({ score, name, clock, element }, side) => {
      const isToMove = game.turn === side + 1;
      const spent = isToMove && game.running ? performance.now() - game.heardAt : 0;
      element.classList.toggle("to-move", isToMove);
      setText(score, `${game.score[side]}`);
      setText(name, game.players[side]);
      setText(clock, game.clocks ? formatTime(Math.max(0, game.clocks[side] - spent)) : "");
    });
  }

  return { element, show };
}
