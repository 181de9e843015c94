// A lobby's list, and the ways into a game.

import { PAGE_SIZE } from "../client.js";
import { button, el, form, setChildren, setText, showNotice } from "../dom.js";
import { ticketOf } from "../link.js";
import { showRules } from "../parts/dialogs.js";
import { createPrompt, linePrompt } from "../parts/prompt.js";
import { loadSaved } from "../storage.js";
import { words } from "../words.js";

/**
 * @import { Client, State } from "../client.js"
 * @typedef {{ key: string, title: string, detail: string, label: string, act: () => void }} Row
 */

const text = words.lobby;
export const MAX_SIDE = 20;
export const USUAL_SIDE = "5";
/** Minutes each, and seconds a move. */
export const CLOCKS = [
  [1, 0],
  [3, 2],
  [5, 3],
  [10, 5],
  [15, 10],
  [30, 0],
];

/**
 * A label beside its control, whose options would otherwise count as the label's text.
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return el("div", { class: "field" }, el("label", { for: control.id }, label), control);
}

/** @param {string} id @param {string[][]} options Each a value and its label. */
export function select(id, options) {
  return el("select", { id }, ...options.map(([value, label]) => el("option", { value }, label)));
}

/** @param {(terms: string) => void} onCreate */
function createNewGame(onCreate) {
  const sides = Array.from({ length: MAX_SIDE }, (_, index) => [`${index + 1}`, `${index + 1}`]);
  const clocks = CLOCKS.map(([minutes, increment]) => [
    `${minutes}+${increment}`,
    words.clock({ seconds: minutes * 60, increment }),
  ]);
  const kind = select("kind", Object.entries(words.games));
  const [columns, rows] = [select("columns", sides), select("rows", sides)];
  const clock = select("clock", [["", words.clock(null)], ...clocks]);
  const unlisted = el("input", { type: "checkbox" });
  const size = el("div", { class: "row" }, field(text.columns, columns), field(text.rows, rows));
  columns.value = rows.value = USUAL_SIDE;
  kind.addEventListener("change", () => (size.hidden = kind.value !== "dots"));

  function submit() {
    const game = kind.value === "dots" ? `dots ${columns.value}x${rows.value}` : kind.value;
    onCreate([game, clock.value, unlisted.checked && "unlisted"].filter(Boolean).join(" "));
  }

  return form(
    "card stack",
    submit,
    el("h2", {}, text.newGame),
    field(text.kind, kind),
    size,
    field(text.clock, clock),
    el("label", { class: "check" }, unlisted, text.unlisted),
    el("button", { class: "primary" }, text.create),
  );
}

/** @param {(ticket: string) => void} onJoin */
function createCodeForm(onJoin) {
  const code = el("input", { id: "code", autocomplete: "off", autocapitalize: "none", spellcheck: "false" });
  const submit = () => (ticketOf(code.value) ? onJoin(ticketOf(code.value)) : showNotice(text.badCode));
  return form("card stack", submit, field(text.code, code), el("button", {}, text.joinByCode));
}

/** A list whose rows stay the same elements, so that an update takes no press or focus away. @param {string} title */
function createList(title) {
  const list = el("ul");
  const note = el("p", { class: "muted" });
  const element = el("section", { class: "card list" }, el("h2", {}, title), list, note);
  /** @type {Map<string, HTMLElement>} */
  let items = new Map();

  /** @param {Row} row */
  function createItem({ title, detail, label, act }) {
    const action = button(label, act);
    action.ariaLabel = `${label}: ${title}, ${detail}`;
    return el("li", {}, el("div", {}, el("b", {}, title), el("p", { class: "muted" }, detail)), action);
  }

  /** @param {Row[]} rows */
  function show(rows, whenEmpty = "") {
    items = new Map(rows.map((row) => [row.key, items.get(row.key) ?? createItem(row)]));
    setChildren(list, [...items.values()]);
    setText(note, rows.length ? "" : whenEmpty);
    element.hidden = !rows.length && !whenEmpty;
  }

  return { element, show };
}

/** @param {Client} client @returns {import("../main.js").Screen} */
export function createLobby(client) {
  const page = () => (client.state.goal.kind === "browse" ? client.state.goal.page : 1);
  const name = el("input", { id: "lobby-name", maxlength: "40", autocomplete: "nickname", dir: "auto" });
  const banner = createPrompt();
  const [yours, open, playing] = [text.yours, text.open, text.playing].map(createList);
  const previous = button(text.previous, () => client.browse(page() - 1));
  const next = button(text.next, () => client.browse(page() + 1));
  const pageNumber = el("span");
  const pager = el("nav", { class: "row pager" }, previous, pageNumber, next);
  const rules = button(words.rules.title, () => showRules(["dots", "othello"]), "quiet");
  name.addEventListener("input", () => client.setName(name.value));

  const element = el(
    "div",
    { class: "lobby" },
    el("header", {}, el("h1", { class: "brand", tabindex: "-1" }, words.product), rules, banner.element),
    el("div", { class: "card" }, field(words.yourName, name)),
    el("div", { class: "stack lists" }, yours.element, open.element, playing.element, pager),
    el(
      "div",
      { class: "stack" },
      createNewGame((terms) => client.create(terms)),
      createCodeForm((ticket) => client.join(ticket)),
    ),
    el("p", { class: "small" }, location.protocol === "https:" ? "" : words.notEncrypted),
  );

  /** @param {import("../reports.js").Entry} entry @returns {Row} */
  const gameRow = ({ id, names, terms, isOpen }) => ({
    key: id,
    title: words.pairing(names),
    detail: `${words.game(terms)} · ${words.clock(terms.clock)}`,
    label: isOpen ? text.join : words.watch,
    act: () => (isOpen ? client.join(id) : client.watch(id)),
  });

  /** @param {import("../storage.js").Seat} seat @returns {Row} */
  const seatRow = (seat) => ({
    key: [seat.token, ...seat.names].join(),
    title: words.pairing(seat.names),
    detail: "",
    label: words.backToGame,
    act: () => client.resume(seat),
  });

  /** @param {State} state */
  function show(state) {
    const { entries, total } = state.list ?? { entries: [], total: 0 };
    const pages = Math.ceil(total / PAGE_SIZE);
    document.title = words.title(text.title);
    if (document.activeElement !== name) name.value = state.name;
    banner.show(linePrompt(client));
    yours.show(
      loadSaved()
        .seats.filter((seat) => !seat.isOver && seat.names.length)
        .map(seatRow),
    );
    open.show(entries.filter((entry) => entry.isOpen).map(gameRow), state.list && page() === 1 ? text.noneOpen : "");
    playing.show(entries.filter((entry) => !entry.isOpen).map(gameRow));
    pager.hidden = pages < 2;
    previous.disabled = page() === 1;
    next.disabled = page() >= pages;
    setText(pageNumber, text.page(page(), pages));
  }

  return { element, show };
}
