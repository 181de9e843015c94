// Decides where the player is. It holds one goal, and asks for it again on each connection that has passed the door.

import { applyClubReport, enterClub } from "./club.js";
import { Connection } from "./connection.js";
import { Door, UNKNOWN, expectsClub } from "./door.js";
import { secretOf, ticketOf, withField, withTicket } from "./link.js";
import { firstState } from "./state.js";
import { forgetPerson, forgetSeat, freshToken, loadGoal, loadSaved } from "./storage.js";
import { saveFixture, saveGoal, saveName, saveSeat } from "./storage.js";
import { applyReport, isWaiting, other } from "./table.js";
import { cleaned } from "./text.js";

/**
 * @import { Doorstep } from "./door.js"
 * @import { Entry, Report } from "./reports.js"
 * @import { Goal, Refusal, State } from "./state.js"
 * @import { Seat } from "./storage.js"
 * @import { Table } from "./table.js"
 */

export const PAGE_SIZE = 50;

/** The lobby follows only its first page, so the others are asked for again. */
const RELIST_MS = 4000;

/** @type {Goal} */
const FIRST_PAGE = { kind: "browse", ticket: "", page: 1 };

export class Client {
  state = firstState();

  /** The table while its reports come in. @type {Table | null} */
  #draft = null;
  /** @type {Entry[]} */
  #entries = [];
  #connection = new Connection(
    (report) => this.#hear(report),
    () => this.#lose(),
  );
  door = new Door({
    send: (request) => this.#connection.send(request),
    onHeld: (doorstep) => this.#waitOutside(doorstep),
    onPassed: (member) => this.#goIn(member),
  });
  #onChange;
  #onRefusal;
  #onClubNews;

  /**
   * @param {() => void} onChange
   * @param {(refusal: Refusal) => void} onRefusal
   * @param {(report: Report) => void} onClubNews
   */
  constructor(onChange, onRefusal, onClubNews) {
    this.#onChange = onChange;
    this.#onRefusal = onRefusal;
    this.#onClubNews = onClubNews;
    setInterval(() => {
      const { goal } = this.state;
      if (goal.kind === "browse" && goal.page > 1 && !document.hidden) this.#send(`list ${goal.page}`);
    }, RELIST_MS);
  }

  /** Goes where the address bar says. A seat that this tab held is kept, as after a lost link. */
  open() {
    const goal = loadGoal() ?? { kind: "peek", ticket: location.hash && ticketOf(location.hash) };
    this.#draft = null;
    this.door.shut();
    Object.assign(this.state, { screen: expectsClub() ? "door" : "invitation", doorstep: UNKNOWN });
    this.#change({ goal, invitation: null, obstacle: null, table: null, pending: null });
    this.#change({ line: "dialling", isAsking: true, isPlayQueued: false });
    this.#connection.start();
  }

  reconnect() {
    if (this.state.line !== "replaced") return this.#connection.probe();
    this.door.shut();
    this.#change({ line: "dialling" });
    this.#connection.start();
  }

  /** @param {string} name */
  setName(name) {
    this.state.name = cleaned(name);
    saveName(this.state.name);
  }

  /** For the next person at a device whose member has been turned out. */
  startAfresh() {
    forgetPerson();
    this.open();
  }

  askForCode() {
    this.#send("code");
  }

  askForBoards() {
    if (this.state.goal.kind === "browse") this.#send(`boards ${this.state.goal.page}`);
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

  /** @param {string} terms As `create` takes them. @param {string} [challenged] The member whom the game is for. */
  create(terms, challenged) {
    if (!this.#isSeeking()) this.#pursue({ kind: "create", ticket: "", token: freshToken(), terms, challenged });
  }

  /** @param {string} ticket */
  watch(ticket) {
    if (!this.#isSeeking()) this.#pursue({ kind: "watch", ticket });
  }

  /** Joins from wherever the player is. A waiting game is withdrawn. @param {string} ticket */
  goToGame(ticket) {
    const { goal } = this.state;
    if ("token" in goal) forgetSeat(goal.token);
    if (this.#isSeeking()) this.#send("leave");
    Object.assign(this.state, { screen: "lobby", table: null, pending: null });
    this.#pursue({ kind: "join", ticket, token: freshToken() });
  }

  /** @param {string} ticket A challenge's. */
  refuse(ticket) {
    this.#send(`refuse ${ticket}`);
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
    this.#send(`move ${move} ${table.status.event}`);
  }

  /** @param {"undo" | "rematch" | "decline" | "resign" | "claim"} request */
  ask(request) {
    this.#send(request);
  }

  /** @param {string} text */
  say(text) {
    if (cleaned(text)) this.#send(`say ${cleaned(text)}`);
  }

  /** Gives up the seat, which resigns a game in play. */
  leave() {
    const { goal, referee, line } = this.state;
    if ("token" in goal) forgetSeat(goal.token);
    if (referee === "lobby") {
      this.#send("leave");
      this.#pursue(FIRST_PAGE);
      if (line === "ended") this.open();
      return;
    }
    this.#send("close");
    this.#connection.stop();
    this.#change({ line: "ended", obstacle: { word: "left", sentence: "" } });
    this.#pursue({ kind: "peek", ticket: "" });
  }

  /** A second press must not replace the token of a seat that is on its way. */
  #isSeeking() {
    return !["peek", "browse"].includes(this.state.goal.kind);
  }

  /** The member who has yet to answer this player's challenge. */
  challenged() {
    const { goal, table } = this.state;
    return table && isWaiting(table) && "challenged" in goal ? goal.challenged : undefined;
  }

  /** @param {string} request */
  #send(request) {
    if (this.door.isPassed) this.#connection.send(request);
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
    const { goal, referee, name, club } = this.state;
    const send = (/** @type {string} */ request) => this.#send(request.trim());
    if (referee === "lobby") send("follow off");
    if (goal.kind === "join" || goal.kind === "create") {
      if (name && !club) send(`name ${name}`);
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
    this.door.shut();
    if (hasHostQuit) this.#connection.stop();
    this.#change({ line: hasHostQuit ? "ended" : "lost" });
  }

  /** @param {Report} report */
  #hear(report) {
    if (report.type === "greeting") return this.#hearGreeting(report.referee);
    if (this.door.hear(report)) return;
    if (!this.#hearClub(report)) this.#hearReferee(report);
    this.#answerSummons();
  }

  /** @param {Report} report */
  #hearReferee(report) {
    if (this.state.line === "paused" && report.type !== "paused") this.#change({ line: "online" });
    switch (report.type) {
      case "paused":
        return this.#change({ line: "paused" });
      case "link":
        return this.#change({ lobbyLink: report.link });
      case "game":
        return this.#hearEntry(report.entry);
      case "games":
        return this.#hearListEnd(report.total);
      case "small":
        return this.#change({ boards: this.state.boards.set(report.id, report.board) });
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
    this.#entries = [];
    this.state.referee = referee;
    this.#connection.send("board data");
    this.door.shut();
    this.door.knock(referee === "lobby");
  }

  /** Whatever the last person at this tab was doing is dropped. @param {Doorstep} doorstep */
  #waitOutside(doorstep) {
    const { goal, club } = this.state;
    this.#draft = null;
    this.#keep({ kind: "peek", ticket: club || "token" in goal ? "" : goal.ticket });
    Object.assign(this.state, { club: null, list: null, table: null, pending: null, isPlayQueued: false });
    this.#change({ screen: "door", doorstep, line: this.state.line === "lost" && doorstep.isBusy ? "lost" : "online" });
  }

  /** @param {{ club: string, you: string } | null} member */
  #goIn(member) {
    const { referee, screen, club } = this.state;
    const secret = secretOf(location.hash);
    this.state.club = member && enterClub(member.club, member.you, club);
    if (screen === "door") Object.assign(this.state, { screen: "invitation", invitation: null, obstacle: null });
    if (member) {
      history.replaceState(history.state, "", withField(location.href, "m", ""));
      this.#send("online");
    }
    if (referee === "lobby") this.#send("link");
    else if (secret) this.#send(`invite ${secret}`);

    const { goal, isPlayQueued } = this.state;
    this.#change({ line: "online", isPlayQueued: false });
    if (goal.kind === "peek" && (isPlayQueued || (member && !goal.ticket))) this.accept();
    else if (referee === "host" && !("token" in goal)) this.#pursue({ kind: "peek", ticket: "" });
    else if (goal.kind === "browse") this.#pursue(goal);
    else this.#askForGoal();
  }

  /** @param {Report} report @returns {boolean} Whether it was about the club. */
  #hearClub(report) {
    const before = this.state.club;
    if (!before) return false;
    const club = (this.state.club = applyClubReport(before, report));
    if (club === before && report.type !== "refused" && report.type !== "code") return false;
    if (report.type === "paired") saveFixture({ id: report.id, round: report.round });
    if (report.type === "refused" && this.challenged()) this.leave();
    if (club.unlisted === 0) this.#onChange();
    this.#onClubNews(report);
    return true;
  }

  /** Goes to the board that waits, once it is known that no other game is in play. */
  #answerSummons() {
    const { club, table, isAsking, line } = this.state;
    if (!club?.summons || isAsking || line !== "online") return;
    const isThere = table?.id === club.summons.id && table.you;
    if (!isThere && table?.you && table.status.turn) return;
    this.state.club = { ...club, summons: null };
    if (!isThere) this.goToGame(club.summons.id);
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
    const listed = new Set(entries.map(({ id }) => id));
    this.state.boards = new Map([...this.state.boards].filter(([id]) => listed.has(id)));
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
    // The member who was to be challenged has gone.
    if (refusal.word === "not-now" && this.challenged()) this.leave();
    this.#onRefusal(refusal);
  }

  /** @param {Refusal} refusal */
  #giveUpGoal(refusal) {
    const { goal, referee, screen, table, club } = this.state;
    const isSeatReal = goal.kind === "resume" && refusal.word !== "bad-token";
    if ("token" in goal && !isSeatReal) forgetSeat(goal.token);

    if (table?.status.result && !club) {
      // The game is gone from the referee, but its result is still worth reading. A member has to stay within call.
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
    if (pending && isSnapshot) this.#send(`move ${pending.move} ${pending.event}`);
    this.#change({ screen: "game", table, pending, isAsking: false });
    // On each connection, since a restarted club has forgotten its challenges.
    if (isSnapshot && this.challenged()) this.#send(`challenge ${this.challenged()}`);
  }

  /** @param {Table} table */
  #keepPlaceAt(table) {
    const { goal, referee } = this.state;
    // A rematch has a new id, and the same code.
    const ticket = referee === "lobby" && !table.terms.isUnlisted ? table.id : goal.ticket;
    if (!("token" in goal)) return this.#keep({ kind: "watch", ticket });
    const challenged = "challenged" in goal && isWaiting(table) ? goal.challenged : undefined;
    this.#keep({ kind: "resume", ticket, token: goal.token, challenged });
    saveSeat({ token: goal.token, ticket, names: table.names, isOver: Boolean(table.status.result) });
  }
}
