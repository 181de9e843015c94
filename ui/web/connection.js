// A line to the referee that mends itself: heartbeats, redialling, and waking up.

import { early, openSocket } from "./early.js";
import { parseReport } from "./reports.js";

const PING_AFTER_MS = 4000;
const LOST_AFTER_MS = 12000;
/** After a sleep or a change of network, a socket that looks open is often dead. */
const PROBE_MS = 3000;
const REDIAL_MS = [0, 500, 1000, 2000, 3000];

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #isWanted = false;
  #isGreeted = false;
  #failures = 0;
  #redialTimer = 0;
  #sentAt = 0;
  #heardAt = 0;
  #lostAt = 0;
  #onReport;
  #onLost;

  /**
   * @param {(report: import("./reports.js").Report) => void} onReport Each new socket begins with a greeting.
   * @param {() => void} onLost
   */
  constructor(onReport, onLost) {
    this.#onReport = onReport;
    this.#onLost = onLost;
    setInterval(() => this.#beat(), 1000);
    document.addEventListener("visibilitychange", () => (document.hidden ? this.send("ping off") : this.probe()));
    addEventListener("online", () => this.probe());
    addEventListener("pageshow", (event) => event.persisted && this.probe());
  }

  /** Begins on a socket that has carried no request. */
  start() {
    this.stop();
    this.#isWanted = true;
    if (early.socket.readyState > WebSocket.OPEN) return this.#dial();
    this.#adopt(early.socket);
    if (early.greeting) this.#hear(early.greeting);
  }

  stop() {
    this.#isWanted = false;
    this.#hangUp();
  }

  /** What is sent before a greeting is dropped. @param {string[]} requests */
  send(...requests) {
    if (!this.#isGreeted) return;
    this.#socket?.send(requests.join("\n"));
    this.#sentAt = Date.now();
  }

  /** Finds out now whether the referee can be reached. */
  probe() {
    if (!this.#isWanted) return;
    if (!this.#isGreeted) return this.#dial();
    this.#ping();
    this.#lostAt = Date.now() + PROBE_MS;
  }

  /** A hidden page's timers stop, so it promises no heartbeats. */
  #ping() {
    this.send(document.hidden ? "ping off" : "ping");
  }

  #beat() {
    if (!this.#socket || (document.hidden && this.#isGreeted)) return;
    const now = Date.now();
    if (now >= this.#lostAt) this.#lose();
    else if (now - Math.min(this.#sentAt, this.#heardAt) >= PING_AFTER_MS) this.#ping();
  }

  #dial() {
    this.#hangUp();
    this.#adopt(openSocket());
  }

  /** @param {WebSocket} socket */
  #adopt(socket) {
    this.#socket = socket;
    this.#lostAt = Date.now() + LOST_AFTER_MS;
    socket.onmessage = (event) => this.#hear(String(event.data));
    socket.onclose = () => this.#lose();
  }

  /** @param {string} line */
  #hear(line) {
    this.#heardAt = Date.now();
    this.#lostAt = this.#heardAt + LOST_AFTER_MS;
    const report = parseReport(line);
    if (report?.type === "greeting") {
      this.#isGreeted = true;
      this.#ping();
    }
    if (report?.type === "pong") this.#failures = 0;
    if (report) this.#onReport(report);
  }

  #lose() {
    this.#hangUp();
    const delay = REDIAL_MS[Math.min(this.#failures++, REDIAL_MS.length - 1)];
    // The spread keeps a restarted server's players from all calling at once.
    this.#redialTimer = setTimeout(() => this.#dial(), delay * (0.75 + Math.random() / 2));
    this.#onLost();
  }

  #hangUp() {
    clearTimeout(this.#redialTimer);
    this.#isGreeted = false;
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
