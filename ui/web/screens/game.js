// A table, for a player or a spectator.

import { createBoard } from "../boards/board.js";
import { detail, headline, news } from "../commentary.js";
import { announce, button, el, setChildren, setText, showNotice } from "../dom.js";
import { linkToShare } from "../link.js";
import { createCalls } from "../parts/calls.js";
import { createChat } from "../parts/chat.js";
import { askFirst, showRules } from "../parts/dialogs.js";
import { createPlayer, formatTime } from "../parts/player.js";
import { createPrompt, linePrompt } from "../parts/prompt.js";
import { createShare } from "../parts/share.js";
import { download } from "../record.js";
import { loadSaved } from "../storage.js";
import { isWaiting, other } from "../table.js";
import { words } from "../words.js";

/**
 * @import { Client } from "../client.js"
 * @import { State } from "../state.js"
 * @import { Prompt } from "../parts/prompt.js"
 * @import { Table } from "../table.js"
 */

const TICK_MS = 200;
const READING_MS = 5000;
const { actions, table: text } = words;

/** @param {State} state @returns {number | null} Null outside a tournament. */
function roundOf({ club, table }) {
  const fixture = club && loadSaved().fixture;
  return fixture && fixture.id === table?.id ? fixture.round : null;
}

/**
 * What the other player's doings ask of this one.
 * @param {Client} client
 * @param {Table} table
 * @returns {Prompt | null}
 */
function tablePrompt(client, { you, names, offered, declined, presence, status }) {
  if (!you) return null;
  const challenged = client.challenged();
  if (challenged) {
    const withdraw = { label: words.club.withdraw, act: () => client.leave() };
    return { title: words.club.awaits(challenged), choices: [withdraw] };
  }
  const [name, opponent] = [names[other(you) - 1], presence[other(you) - 1]];
  if (offered?.player === other(you)) {
    const accept = { label: actions.accept, act: () => client.ask(offered.offer) };
    const decline = { label: actions.decline, act: () => client.ask("decline") };
    return { title: text.asks[offered.offer](name), choices: [accept, decline] };
  }
  if (opponent.state === "away" && status.turn) {
    const title = roundOf(client.state) ? words.club.notHere(name) : text.away(name);
    const wait = opponent.graceEndsAt - Date.now();
    if (client.state.referee === "host") return { title, detail: text.waitsForReturn };
    if (wait > 0) return { title, detail: text.claimIn(formatTime(wait)) };
    return { title, choices: [{ label: actions.claim, act: () => client.ask("claim") }] };
  }
  if (opponent.state === "left") return { title: text.left(name) };
  if (offered) return { title: text.asked[offered.offer] };
  return declined?.player === other(you) ? { title: text.declined(name) } : null;
}

/** @param {Client} client */
function createActions(client) {
  const isPlaying = () => Boolean(client.state.table?.you && client.state.table.status.turn);
  const undo = button(actions.undo, () => client.ask("undo"));
  const resign = button(actions.resign, () => askFirst(actions.askResign, actions.resign, () => client.ask("resign")));
  const rematch = button(actions.rematch, () => client.ask("rematch"), "primary");
  const save = button(actions.download, () => client.state.table && download(client.state.table));
  const leave = button(actions.leave, () =>
    isPlaying() ? askFirst(actions.askLeave, actions.leave, () => client.leave()) : client.leave(),
  );

  /** @param {State} state @param {Table} table @param {boolean} isOnline */
  function show(state, { terms, you, status, moves, offered, declined, presence, names }, isOnline) {
    const wasDeclined = declined !== null && declined.player !== you;
    const mayOffer = isOnline && !offered && !wasDeclined;
    resign.hidden = !isPlaying();
    undo.hidden = !isPlaying() || Boolean(terms.isRated);
    undo.disabled = !mayOffer || moves.length < (you ?? 0);
    resign.disabled = !isOnline;
    const hasOpponent = names[1] && presence.every((seat) => seat.state !== "left");
    rematch.hidden = !you || !status.result || !hasOpponent || roundOf(state) !== null;
    rematch.disabled = !mayOffer;
    save.hidden = !names[1];
    save.disabled = moves.length === 0;
    // The referee has to hear of a resignation, and a seat in another tab is not this one's to give up.
    leave.disabled = (isPlaying() && !isOnline) || state.line === "replaced";
    leave.hidden = Boolean(client.challenged());
  }

  return { element: el("div", { class: "row actions" }, undo, resign, rematch, save, leave), show };
}

/** @param {Client} client @returns {import("../main.js").Screen} */
export function createGame(client) {
  /** @type {Table | null} */
  let shown = null;
  /** @type {import("../boards/board.js").Board | null} */
  let board = null;
  /** The line that a first tap has chosen. @type {string | null} */
  let aim = null;

  const title = el("h1", { tabindex: "-1" });
  const subtitle = el("p", { class: "muted" });
  const rules = button(words.rules.title, () => shown && showRules([shown.terms.game]), "quiet");
  const [banner, prompt] = [createPrompt(), createPrompt()];
  const [far, near] = [createPlayer("far"), createPlayer("near")];
  const stage = el("div", { class: "stage" });
  const share = createShare();
  const buttons = createActions(client);
  const chat = createChat((message) => client.say(message));
  const calls = createCalls(client);
  const security = el("p", { class: "small" });
  const side = [calls.prompt, prompt.element, buttons.element, ...calls.bulletins, chat.element, security];
  const element = el(
    "div",
    { class: "game" },
    el("header", {}, el("div", {}, title, subtitle), rules, banner.element),
    far.element,
    el("div", { class: "table" }, stage, share.element),
    near.element,
    el("div", { class: "side" }, ...side),
  );

  /** @param {string} move */
  function play(move) {
    aim = null;
    client.move(move);
  }

  /** @param {string} move */
  function takeAim(move) {
    aim = move;
    show(client.state);
  }

  const isOnline = () => client.state.line === "online" && !client.state.isAsking;

  /** All that changes with time alone. */
  function tick() {
    const { table, line, lineChangedAt, referee } = client.state;
    if (!table || !element.isConnected) return;
    // A lobby's clocks run on without us, and a host's do not.
    const now = referee === "host" && line !== "online" ? lineChangedAt : Date.now();
    far.show(table, other(table.you ?? 1), now);
    near.show(table, table.you ?? 1, now);
    const move = aim;
    if (move) prompt.show({ title: text.aimed, choices: [{ label: text.drawLine(move), act: () => play(move) }] });
    else prompt.show(isOnline() || line === "ended" ? tablePrompt(client, table) : null);
  }

  /** @param {State} state */
  function show(state) {
    const { table, pending, lobbyLink, goal, line } = state;
    if (!table) return;
    if (shown?.status.event !== table.status.event || shown.id !== table.id || line === "replaced") aim = null;
    if (!board || JSON.stringify(shown?.terms) !== JSON.stringify(table.terms)) {
      board = createBoard(table.terms, { play, aim: takeAim });
      setChildren(stage, [board.element]);
    }
    if (shown !== table) news(shown, table).forEach(announce);
    const round = roundOf(state);
    // A call to the board may have left no time to read the result.
    if (round && shown?.id !== table.id && shown?.status.result && Date.now() - shown.statusAt < READING_MS) {
      showNotice(words.club.movedOn(round, headline(shown)));
    }
    shown = table;

    element.dataset.game = table.terms.game;
    element.dataset.you = String(table.you);
    document.title = words.title(headline(table));
    setText(title, headline(table));
    const isPlain = location.protocol !== "https:";
    const facts = [round && words.club.round(round), detail(table), isPlain && text.notEncrypted];
    setText(subtitle, facts.filter(Boolean).join(" · "));
    const plainPlayer = table.plain ? words.plainPlayer(table.names[table.plain - 1]) : "";
    setText(security, isPlain ? words.notEncrypted : plainPlayer);
    banner.show(linePrompt(client));

    // A move made while the link is down waits for it, and counts only if the position is still the same.
    const isLocked = Boolean(pending) || line === "replaced" || line === "paused";
    board.show({
      cells: table.cells,
      names: table.names,
      last: table.moves.at(-1),
      pending: pending?.move,
      aim,
      isLocked,
    });
    const isInviting = isWaiting(table) && table.you && lobbyLink && !client.challenged();
    share.show(isInviting ? linkToShare(lobbyLink, location.href, goal.ticket) : "", goal.ticket);
    buttons.show(state, table, isOnline());
    calls.show(state);
    chat.show(table, isOnline());
    tick();
  }

  setInterval(tick, TICK_MS);
  return { element, show };
}
