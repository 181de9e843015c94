// Every decision of the page. It holds one goal, and asks for it again on each new connection.

import { Connection } from "./connection.js";
import { secretOf, ticketOf, withTicket } from "./link.js";
import { forgetSeat, loadGoal, loadSaved, saveGoal, saveName, saveSeat } from "./storage.js";
import { applyReport, other } from "./table.js";

/**
 * @import { Entry, Report } from "./reports.js"
 * @import { Seat } from "./storage.js"
 * @import { Table } from "./table.js"
 *
 * @typedef {{ kind: "peek", ticket: string }
 *   | { kind: "browse", ticket: "", page: number }
 *   | { kind: "watch", ticket: string }
 *   | { kind: "join", ticket: string, token: string }
 *   | { kind: "create", ticket: string, token: string, terms: string }
 *   | { kind: "resume", ticket: string, token: string }} Goal
 *
 * @typedef {{ word: string, sentence: string }} Refusal
 *
 * @typedef {object} State
 * @property {"invitation" | "lobby" | "game"} screen
 * @property {"host" | "lobby" | null} referee
 * @property {"dialling" | "online" | "paused" | "lost" | "replaced" | "ended"} line After the last two, nobody redials.
 * @property {number} lineChangedAt
 * @property {Goal} goal
 * @property {boolean} isAsking The goal has had no answer yet.
 * @property {boolean} isPlayQueued
 * @property {string} name
 * @property {Entry | null} invitation
 * @property {Refusal | null} obstacle Why there is no invitation.
 * @property {{ entries: Entry[], total: number } | null} list
 * @property {string} lobbyLink
 * @property {Table | null} table
 * @property {{ move: string, id: string, event: string } | null} pending A move that is not confirmed.
 */

export const PAGE_SIZE = 50;

/** The lobby follows only its first page, so the others are asked for again. */
const RELIST_MS = 4000;

/** @type {Goal} */
const FIRST_PAGE = { kind: "browse", ticket: "", page: 1 };

function freshToken() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** One line, or nothing if the referee would find nothing in it. @param {string} text */
function cleaned(text) {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  return /[^\p{Cf} ]/u.test(line) ? line : "";
}

export class Client {
  /** @type {State} */
  state = {
    screen: "invitation",
    referee: null,
    line: "dialling",
    lineChangedAt: 0,
    goal: { kind: "peek", ticket: "" },
    isAsking: true,
    isPlayQueued: false,
    name: loadSaved().name,
    invitation: null,
    obstacle: null,
    list: null,
    lobbyLink: "",
    table: null,
    pending: null,
  };

  /** The table while its reports come in. @type {Table | null} */
  #draft = null;
  /** @type {Entry[]} */
  #entries = [];
  #connection = new Connection(
    (report) => this.#hear(report),
    () => this.#lose(),
  );
  #onChange;
  #onRefusal;

  /** @param {() => void} onChange @param {(refusal: Refusal) => void} onRefusal */
  constructor(onChange, onRefusal) {
    this.#onChange = onChange;
    this.#onRefusal = onRefusal;
    setInterval(() => {
      const { goal } = this.state;
      if (goal.kind === "browse" && goal.page > 1 && !document.hidden) this.#connection.send(`list ${goal.page}`);
    }, RELIST_MS);
  }

  /** Goes where the address bar says. A seat that this tab held is kept, as after a lost link. */
  open() {
    const goal = loadGoal() ?? { kind: "peek", ticket: location.hash && ticketOf(location.hash) };
    this.#draft = null;
    this.#change({ goal, screen: "invitation", invitation: null, obstacle: null, table: null, pending: null });
    this.#change({ line: "dialling", isAsking: true, isPlayQueued: false });
    this.#connection.start();
  }

  reconnect() {
    if (this.state.line !== "replaced") return this.#connection.probe();
    this.#change({ line: "dialling" });
    this.#connection.start();
  }

  /** @param {string} name */
  setName(name) {
    this.state.name = cleaned(name);
    saveName(this.state.name);
  }

  /** The invitation's main button. Only the greeting tells what it means. */
  accept() {
    const { line, referee, goal, invitation } = this.state;
    if (goal.kind !== "peek") return;
    if (line === "dialling" || line === "lost") this.#change({ isPlayQueued: true });
    else if (referee === "lobby" && !goal.ticket) this.browse(1);
    else if (invitation?.isOpen === false) this.watch(goal.ticket);
    else this.join(goal.ticket);
  }

  /** @param {number} page */
  browse(page) {
    this.#pursue({ kind: "browse", ticket: "", page });
  }

  /** @param {string} ticket */
  join(ticket) {
    if (!this.#isSeeking()) this.#pursue({ kind: "join", ticket, token: freshToken() });
  }

  /** @param {string} terms As `create` takes them. */
  create(terms) {
    if (!this.#isSeeking()) this.#pursue({ kind: "create", ticket: "", token: freshToken(), terms });
  }

  /** @param {string} ticket */
  watch(ticket) {
    if (!this.#isSeeking()) this.#pursue({ kind: "watch", ticket });
  }

  /** @param {Seat} seat */
  resume({ ticket, token }) {
    if (!this.#isSeeking()) this.#pursue({ kind: "resume", ticket, token });
  }

  /** @param {string} move */
  move(move) {
    const { table, pending } = this.state;
    if (!table || pending) return;
    this.#change({ pending: { move, id: table.id, event: table.status.event } });
    this.#connection.send(`move ${move} ${table.status.event}`);
  }

  /** @param {"undo" | "rematch" | "decline" | "resign" | "claim"} request */
  ask(request) {
    this.#connection.send(request);
  }

  /** @param {string} text */
  say(text) {
    if (cleaned(text)) this.#connection.send(`say ${cleaned(text)}`);
  }

  /** Gives up the seat, which resigns a game in play. */
  leave() {
    const { goal, referee, line } = this.state;
    if ("token" in goal) forgetSeat(goal.token);
    if (referee === "lobby") {
      this.#connection.send("leave");
      this.#pursue(FIRST_PAGE);
      if (line === "ended") this.open();
      return;
    }
    this.#connection.send("close");
    this.#connection.stop();
    this.#change({ line: "ended", obstacle: { word: "left", sentence: "" } });
    this.#pursue({ kind: "peek", ticket: "" });
  }

  /** A second press must not replace the token of a seat that is on its way. */
  #isSeeking() {
    return !["peek", "browse"].includes(this.state.goal.kind);
  }

  /** @param {Partial<State>} changes */
  #change(changes) {
    if (changes.line && changes.line !== this.state.line) this.state.lineChangedAt = Date.now();
    Object.assign(this.state, changes);
    this.#onChange();
  }

  /** @param {Goal} goal */
  #pursue(goal) {
    this.#keep(goal);
    if (goal.kind === "join") saveSeat({ token: goal.token, ticket: goal.ticket, names: [], isOver: false });
    this.#draft = null;
    if (goal.kind === "peek") this.#change({ screen: "invitation", invitation: null, table: null, pending: null });
    if (goal.kind === "browse") this.#change({ screen: "lobby", table: null, pending: null });
    this.#askForGoal();
  }

  /** @param {Goal} goal */
  #keep(goal) {
    this.state.goal = goal;
    // After a reload, a `join` that never arrived must not take a seat in whatever game is there by then.
    const kept = goal.kind === "join" ? { ...goal, kind: /** @type {const} */ ("resume") } : goal;
    saveGoal(kept.kind === "peek" ? null : kept, withTicket(location.href, goal.ticket));
  }

  #askForGoal() {
    const { goal, referee, name } = this.state;
    const send = (/** @type {string} */ request) => this.#connection.send(request.trim());
    if (referee === "lobby") send("follow off");
    if (goal.kind === "join" || goal.kind === "create") {
      if (name) send(`name ${name}`);
      send(`token ${goal.token}`);
    }
    const isWelcome = goal.kind === "peek" && referee === "lobby" && !goal.ticket;
    if (goal.kind === "browse") send(goal.page === 1 ? "follow on" : `list ${goal.page}`);
    else if (goal.kind === "create") send(`create ${goal.terms}`);
    else if (goal.kind === "resume") send(`resume ${goal.token}`);
    else if (!isWelcome) send(`${goal.kind} ${goal.ticket}`);
    this.#change({ isAsking: !isWelcome });
  }

  #lose() {
    const { referee, table } = this.state;
    const hasHostQuit = referee === "host" && table?.you && table.presence[other(table.you) - 1].state === "left";
    if (hasHostQuit) this.#connection.stop();
    this.#change({ line: hasHostQuit ? "ended" : "lost" });
  }

  /** @param {Report} report */
  #hear(report) {
    if (this.state.line === "paused" && report.type !== "paused") this.#change({ line: "online" });
    switch (report.type) {
      case "greeting":
        return this.#hearGreeting(report.referee);
      case "paused":
        return this.#change({ line: "paused" });
      case "link":
        return this.#change({ lobbyLink: report.link });
      case "game":
        return this.#hearEntry(report.entry);
      case "games":
        return this.#hearListEnd(report.total);
      case "created":
        // Not stored yet: until the snapshot has come, a reload sends `create` again and is told the code again.
        this.state.goal = /** @type {Goal} */ ({ ...this.state.goal, ticket: report.code ?? report.id });
        return;
      case "error":
        return this.#hearRefusal(report);
      default:
        return this.#hearTable(report);
    }
  }

  /** @param {"host" | "lobby"} referee */
  #hearGreeting(referee) {
    const secret = secretOf(location.hash);
    this.#entries = [];
    this.#connection.send("board data");
    if (referee === "lobby") this.#connection.send("link");
    else if (secret) this.#connection.send(`invite ${secret}`);

    const { goal, isPlayQueued } = this.state;
    this.#change({ referee, line: "online", isPlayQueued: false });
    if (goal.kind === "peek" && isPlayQueued) this.accept();
    else if (referee === "host" && !("token" in goal)) this.#pursue({ kind: "peek", ticket: "" });
    else if (goal.kind === "browse") this.#pursue(goal);
    else this.#askForGoal();
  }

  /** @param {Entry} entry */
  #hearEntry(entry) {
    if (this.state.goal.kind !== "peek") this.#entries.push(entry);
    // An open game is offered even if this browser made it: the second tab may be the second player.
    else if (entry.isOpen || !this.#returnToSavedSeat())
      this.#change({ invitation: entry, obstacle: null, isAsking: false });
  }

  /** @param {number} total */
  #hearListEnd(total) {
    const { goal } = this.state;
    const entries = this.#entries.splice(0);
    if (goal.kind !== "browse") return;
    if (entries.length === 0 && goal.page > 1) this.browse(Math.max(1, Math.ceil(total / PAGE_SIZE)));
    else this.#change({ list: { entries, total }, isAsking: false });
  }

  #returnToSavedSeat() {
    const seat = loadSaved().seats.find(({ ticket }) => ticket === this.state.goal.ticket);
    if (seat) this.resume(seat);
    return Boolean(seat);
  }

  /** @param {Refusal} refusal */
  #hearRefusal(refusal) {
    const { line, isAsking } = this.state;
    if (refusal.word === "replaced") {
      this.#connection.stop();
      return this.#change({ line: "replaced", pending: null });
    }
    // A move that was sent twice, and a silence that redialling mends, need no words.
    if (refusal.word === "stale" || refusal.word === "idle") return;
    if (isAsking && line === "online") return this.#giveUpGoal(refusal);
    if (line === "online") this.#change({ pending: null });
    this.#onRefusal(refusal);
  }

  /** @param {Refusal} refusal */
  #giveUpGoal(refusal) {
    const { goal, referee, screen, table } = this.state;
    const isSeatReal = goal.kind === "resume" && refusal.word !== "bad-token";
    if ("token" in goal && !isSeatReal) forgetSeat(goal.token);

    if (table?.status.result) {
      // The game is gone from the referee, but its result is still worth reading.
      this.#connection.stop();
      this.#change({ line: "ended", isAsking: false });
    } else if (goal.kind === "peek") {
      if (!this.#returnToSavedSeat()) this.#change({ invitation: null, obstacle: refusal, isAsking: false });
    } else if (isSeatReal && referee === "host") {
      this.#change({ screen: "invitation", obstacle: refusal, isAsking: false });
    } else if (refusal.word === "full") {
      this.#pursue({ kind: "peek", ticket: goal.ticket });
    } else {
      const isInvited = referee === "host" || (screen === "invitation" && goal.ticket !== "" && !isSeatReal);
      if (goal.kind !== "browse") this.#pursue(isInvited ? { kind: "peek", ticket: goal.ticket } : FIRST_PAGE);
      // A saved seat that has gone stale is no news to someone who has only opened a link.
      if (refusal.word !== "bad-token" || screen !== "invitation") this.#onRefusal(refusal);
    }
  }

  /** @param {Report} report */
  #hearTable(report) {
    if (!this.#isSeeking()) return;
    const before = this.#draft;
    const table = (this.#draft = applyReport(before, report, Date.now()));
    if (!table || table === before || table.reading) return;

    const isSnapshot = before?.reading === "snapshot";
    if (isSnapshot || (table.status.result && report.type === "status")) this.#keepPlaceAt(table);
    let { pending } = this.state;
    if (pending?.id !== table.id || pending.event !== table.status.event) pending = null;
    if (pending && isSnapshot) this.#connection.send(`move ${pending.move} ${pending.event}`);
    this.#change({ screen: "game", table, pending, isAsking: false });
  }

  /** @param {Table} table */
  #keepPlaceAt(table) {
    const { goal, referee } = this.state;
    // A rematch has a new id, and the same code.
    const ticket = referee === "lobby" && !table.terms.isUnlisted ? table.id : goal.ticket;
    if (!("token" in goal)) return this.#keep({ kind: "watch", ticket });
    this.#keep({ kind: "resume", ticket, token: goal.token });
    saveSeat({ token: goal.token, ticket, names: table.names, isOver: Boolean(table.status.result) });
  }
}
