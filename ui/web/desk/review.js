// A finished game's board, to step through.

import { createBoard } from "../boards/board.js";
import { button, el, setText } from "../dom.js";
import { words } from "../words.js";
import { tell } from "./asking.js";
import { setUsable } from "./lists.js";
import { termsOf, viewOf } from "./rows.js";
import { text } from "./words.js";

const says = text.review;

/** @param {import("./desk.js").Desk} desk @param {import("./rows.js").PastGame} past */
export async function showReview(desk, past) {
  /** @type {import("./rows.js").Position[]} */
  const positions = await desk.read({ do: "game", id: past.id });
  const last = positions.length - 1;
  let shown = last;
  const board = createBoard(termsOf(past));
  const slider = el("input", { type: "range", min: "0", max: `${last}`, "aria-label": says.move, autofocus: "" });
  const caption = el("p", { role: "status" });
  const back = [button(says.first, () => go(0)), button(says.back, () => go(shown - 1))];
  const forward = [button(says.forward, () => go(shown + 1)), button(says.last, () => go(last))];
  const scores = past.players.map(() => el("b"));
  const seats = past.players.map((name, side) => {
    const mark = el("span", { class: "mark", "data-player": `${side + 1}` });
    return el("div", { class: "seat" }, mark, el("bdi", {}, name), scores[side]);
  });

  /** @param {number} move */
  function go(move) {
    shown = Math.min(Math.max(move, 0), last);
    const position = positions[shown];
    board.show(viewOf(position, past.players));
    slider.value = `${shown}`;
    setText(caption, says.position(shown, last, position.last));
    scores.forEach((score, side) => setText(score, `${position.score[side]}`));
    for (const control of back) setUsable(control, shown > 0);
    for (const control of forward) setUsable(control, shown < last);
  }

  const element = el(
    "div",
    { class: "stack review", "data-game": past.game },
    el("p", { class: "muted" }, text.games.outcome(past)),
    el("div", { class: "row even" }, ...seats),
    el("div", { class: "stage" }, board.element),
    caption,
    slider,
    el("div", { class: "row even" }, ...back, ...forward),
  );
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  go(last);
  tell(words.pairing(past.players), element);
  element.closest("dialog")?.addEventListener("keydown", (event) => {
    const move = { ArrowLeft: shown - 1, ArrowRight: shown + 1, Home: 0, End: last }[event.key];
    if (move === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(move);
  });
}
