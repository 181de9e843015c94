// One board of a round: who plays, how it stands, and its result.

import { button, el, setText } from "../dom.js";
import { ask, attempt } from "./asking.js";
import { showReview } from "./review.js";
import { text } from "./words.js";

/** @import { Pairing } from "./rows.js" */

const says = text.round;

/** Each result as an order gives it: from Player 1's side, and from Player 2's. */
const RESULTS = {
  oneWins: ["win", "loss"],
  draw: ["draw", "draw"],
  twoWins: ["loss", "win"],
  oneAbsent: ["no-show", null],
  twoAbsent: [null, "no-show"],
  bothAbsent: ["both-no-show", "both-no-show"],
};

/** @typedef {keyof typeof RESULTS} Result */

/** @param {Pairing} pairing @returns {Result | null} */
function resultOf({ points, no_show }) {
  if (!points) return null;
  if (no_show) return points[0] ? "twoAbsent" : points[1] ? "oneAbsent" : "bothAbsent";
  return points[0] === points[1] ? "draw" : points[0] ? "oneWins" : "twoWins";
}

/** @param {import("./desk.js").Desk} desk @param {Pairing} pairing */
function askResult(desk, pairing) {
  const { players, round, board } = pairing;
  const choices = /** @type {Result[]} */ (Object.keys(RESULTS)).flatMap((key) => {
    // An erased player has no name to give an order in.
    const side = players.findIndex((name, side) => RESULTS[key][side] && desk.isMember(name));
    if (side < 0) return [];
    const input = el("input", { type: "radio", name: "result", required: "" });
    input.checked = key === resultOf(pairing);
    const element = el("label", { class: "check" }, input, says.results[key](players));
    return [{ input, element, order: { do: "result", name: players[side], result: RESULTS[key][side], round } }];
  });
  const title = says.resultOf(round, board);
  const group = el("div", { role: "radiogroup", "aria-label": title }, ...choices.map(({ element }) => element));
  const warning = el("p", { class: "muted" }, pairing.points ? says.correcting : says.ending);
  ask(title, [group, warning], says.save, async () => {
    const chosen = choices.find(({ input }) => input.checked);
    if (chosen) await desk.change(chosen.order);
  });
}

/** @param {number} player */
function createSide(player) {
  const [name, note] = [el("bdi"), el("span", { class: "tag" })];
  const mark = el("span", { class: "mark", "data-player": `${player}` });
  return { name, note, element: el("div", { class: "seat" }, mark, el("div", {}, name, note)) };
}

/** @param {import("./desk.js").Desk} desk @param {Pairing} pairing */
export function createPairing(desk, pairing) {
  const label = says.board(pairing.board);
  const sides = [createSide(1), createSide(2)];
  const [figures, detail] = [el("b"), el("span", { class: "muted" })];
  const result = button("", () => askResult(desk, pairing), "link");
  const review = button(text.review.open, () => attempt(openReview), "link");
  review.ariaLabel = text.about(text.review.open, label);

  async function openReview() {
    const [past] = await desk.read({ do: "games", before: pairing.id + 1 });
    await showReview(desk, { ...past, id: pairing.id });
  }

  /** @param {Pairing} latest */
  function show(latest) {
    pairing = latest;
    const { players, points, present, score, no_show } = pairing;
    sides.forEach(({ name, note, element }, side) => {
      const isMissing = points ? no_show && !points[side] : !present?.[side];
      setText(name, players[side]);
      setText(note, isMissing ? (points ? says.noShow : says.notHere) : "");
      element.classList.toggle("won", points?.[side] === 1);
    });
    const scoreText = score && !no_show ? text.score(score) : "";
    setText(figures, points ? text.score(points) : scoreText);
    setText(detail, points ? scoreText : says.inPlay);
    figures.classList.toggle("final", points !== null);
    setText(result, points ? says.correct : says.result);
    result.ariaLabel = text.about(points ? says.correct : says.result, label);
    review.classList.toggle("absent", !points);
  }

  const element = el(
    "li",
    { class: "pairing" },
    el("span", { class: "muted" }, label),
    sides[0].element,
    el("p", { class: "figures" }, figures, detail),
    sides[1].element,
    el("div", { class: "links" }, review, result),
  );
  return { element, show };
}
