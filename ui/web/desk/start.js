// The choices for a new tournament.

import { el } from "../dom.js";
import { createGameFields, field, select } from "../parts/fields.js";
import { ask } from "./asking.js";
import { text } from "./words.js";

const says = text.start;

/** @param {import("./desk.js").Desk} desk @param {() => void} onStart */
export function askToStart(desk, onStart) {
  const system = select("system", Object.entries(text.systems));
  const rounds = el("input", { id: "rounds", type: "number", min: "1", max: "999", placeholder: says.automatic });
  const game = createGameFields();
  const players = select("players", Object.entries(says.entrants));
  const rated = el("input", { type: "checkbox", checked: "" });

  async function start() {
    await desk.change({
      do: "tournament",
      system: system.value,
      rounds: rounds.value ? rounds.valueAsNumber : null,
      everyone: players.value === "everyone",
      terms: [...game.terms(), rated.checked ? "" : "casual"].filter(Boolean),
    });
    onStart();
  }

  const content = [
    el("div", { class: "row even" }, field(says.system, system), field(says.rounds, rounds)),
    ...game.elements,
    field(says.players, players),
    el("label", { class: "check" }, rated, says.rated),
  ];
  ask(says.title, content, says.label, start);
}
