// What outlives a load of the page.
//
// A tab keeps its own place in its history entry, so two tabs can be two players, and a reload needs no storage.
// The browser keeps a name and its recent seats in localStorage, for a link that is opened again in a new tab.

/**
 * @typedef {object} Seat
 * @property {string} token
 * @property {string} ticket
 * @property {string[]} names
 * @property {boolean} isOver
 *
 * @typedef {{ name: string, seats: Seat[] }} Saved
 */

const VERSION = 1;
const SEATS_KEPT = 10;

// Behind a proxy, several referees may share one origin.
const KEY = `netdot/${VERSION}${new URL(".", location.href).pathname}`;

/** Stands in where localStorage is forbidden or full. @type {Saved | null} */
let unstored = null;

/** @param {any} seat @returns {seat is Seat} */
function isSeat(seat) {
  return /^[0-9a-f]{32}$/.test(seat?.token) && typeof seat.ticket === "string" && Array.isArray(seat.names);
}

/** @returns {Saved} */
export function loadSaved() {
  try {
    const { name, seats } = unstored ?? JSON.parse(localStorage.getItem(KEY) ?? "");
    return { name: String(name), seats: seats.filter(isSeat) };
  } catch {
    return { name: "", seats: [] };
  }
}

/** @param {Partial<Saved>} changes */
function save(changes) {
  const saved = { ...loadSaved(), ...changes };
  try {
    localStorage.setItem(KEY, JSON.stringify(saved));
    unstored = null;
  } catch {
    unstored = saved;
  }
}

/** @param {string} token */
const seatsBut = (token) => loadSaved().seats.filter((seat) => seat.token !== token);

/** @param {string} name */
export const saveName = (name) => save({ name });

/** @param {Seat} seat */
export const saveSeat = (seat) => save({ seats: [seat, ...seatsBut(seat.token)].slice(0, SEATS_KEPT) });

/** @param {string} token */
export const forgetSeat = (token) => save({ seats: seatsBut(token) });

/** @returns {import("./client.js").Goal | null} */
export function loadGoal() {
  return history.state?.version === VERSION ? history.state.goal : null;
}

/** @param {import("./client.js").Goal | null} goal @param {string} link What the address bar is to show. */
export function saveGoal(goal, link) {
  history.replaceState(goal && { version: VERSION, goal }, "", link);
}
