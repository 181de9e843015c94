// The server's answers to orders, as docs/club.md and docs/club-protocol.md give them.

/**
 * @typedef {object} Tournament
 * @property {number} number
 * @property {"swiss" | "round-robin"} system
 * @property {string} terms
 * @property {number} round
 * @property {number} rounds
 * @property {number} running How many of the round's games have no result.
 * @property {boolean} over
 *
 * @typedef {object} Status The projector's has none of the links.
 * @property {string} club
 * @property {number} online
 * @property {boolean} joining
 * @property {boolean} chat
 * @property {string | null} announcement
 * @property {Tournament | null} tournament
 * @property {string} [invite]
 * @property {string | null} [qr]
 * @property {string | null} [projector]
 *
 * @typedef {object} Member
 * @property {string} name
 * @property {boolean} online
 * @property {{ othello: number, dots: number }} ratings
 * @property {{ othello: boolean, dots: boolean }} provisional
 * @property {boolean} muted
 * @property {boolean} removed
 * @property {boolean} entered
 *
 * @typedef {object} Pairing
 * @property {number} round
 * @property {number} board
 * @property {number} id
 * @property {string[]} players
 * @property {number[] | null} points
 * @property {boolean} no_show
 * @property {boolean[] | null} present
 * @property {number[] | null} score
 *
 * @typedef {{ number: number, boards: Pairing[], bye: string | undefined }} Round
 *
 * @typedef {object} Standing
 * @property {number} rank
 * @property {string} name
 * @property {number} points
 * @property {number} buchholz
 * @property {number} sonneborn_berger
 * @property {number} wins
 * @property {boolean} withdrawn
 * @property {(number | null)[]} rounds
 *
 * @typedef {object} PastGame
 * @property {number} id
 * @property {string[]} players
 * @property {1 | 2 | null} winner
 * @property {string} reason
 * @property {number[]} score
 * @property {"dots" | "othello"} game
 * @property {number[]} size
 * @property {boolean} rated
 * @property {number | null} tournament
 * @property {number | null} round
 * @property {string} date
 *
 * @typedef {{ last: string | null, position: string, score: number[] }} Position
 *
 * @typedef {Position & {
 *   id: number, terms: string, players: string[], turn: 1 | 2, clocks: number[] | null, running: boolean
 * }} LiveGame
 */

/** How many an answer to `games` holds, unless it is the last. */
export const GAMES_PER_ANSWER = 50;

/** @param {any[]} rows The answer to `pairings`. @returns {Round} */
export function roundOf(rows) {
  return { number: rows[0]?.round, boards: rows.filter((row) => row.players), bye: rows.find((row) => row.bye)?.bye };
}

/** @param {PastGame} past @returns {import("../reports.js").Terms} */
export const termsOf = ({ game, size: [columns, rows] }) => ({ game, columns, rows, clock: null, isUnlisted: false });

/** @param {Position} row @param {string[]} names @returns {import("../boards/board.js").View} */
export const viewOf = ({ position, last }, names) => ({
  cells: position.split(" "),
  names,
  last: last ?? undefined,
  isLocked: true,
});
