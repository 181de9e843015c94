// The choices for a new tournament.

import { el } from "../dom.js";
import { CLOCKS, MAX_SIDE, USUAL_SIDE, field, select } from "../screens/lobby.js";
import { words } from "../words.js";
import { ask } from "./asking.js";
import { text } from "./words.js";

const says = text.start;

/** @param {import("./desk.js").Desk} desk @param {() => void} onStart */
export function askToStart(desk, onStart) {
  const sides = Array.from({ length: MAX_SIDE }, (_, index) => [`${index + 1}`, `${index + 1}`]);
  const clocks = CLOCKS.map(([minutes, increment]) => [
    `${minutes}+${increment}`,
    words.clock({ seconds: minutes * 60, increment }),
  ]);
  const system = select("system", Object.entries(text.systems));
  const rounds = el("input", { id: "rounds", type: "number", min: "1", max: "999", placeholder: says.automatic });
  const kind = select("kind", Object.entries(words.games));
  const [columns, rows] = [select("columns", sides), select("rows", sides)];
  const clock = select("clock", [["", words.clock(null)], ...clocks]);
  const players = select("players", Object.entries(says.entrants));
  const rated = el("input", { type: "checkbox", checked: "" });
  const size = el("div", { class: "row even" }, field(words.lobby.columns, columns), field(words.lobby.rows, rows));
  columns.value = rows.value = USUAL_SIDE;
  kind.addEventListener("change", () => (size.hidden = kind.value !== "dots"));

  async function start() {
    const game = kind.value === "dots" ? ["dots", `${columns.value}x${rows.value}`] : [kind.value];
    await desk.change({
      do: "tournament",
      system: system.value,
      rounds: rounds.value ? rounds.valueAsNumber : null,
      everyone: players.value === "everyone",
      terms: [...game, clock.value, rated.checked ? "" : "casual"].filter(Boolean),
    });
    onStart();
  }

  const content = [
    el("div", { class: "row even" }, field(says.system, system), field(says.rounds, rounds)),
    field(words.lobby.kind, kind),
    size,
    field(words.lobby.clock, clock),
    field(says.players, players),
    el("label", { class: "check" }, rated, says.rated),
  ];
  ask(says.title, content, says.label, start);
}
