// Every sentence of the desk and the projector, beside those that they share with the players' page.

import { parseTerms } from "../reports.js";
import { words } from "../words.js";

/** @import { Member, PastGame, Status, Tournament } from "./rows.js" */

/** Keeps a name in another script from reordering the sentence around it. @param {string} name */
const apart = (name) => `\u2068${name}\u2069`;

/** @param {number} value In quarters at the finest. */
function points(value) {
  const fraction = ["", "¼", "½", "¾"][(value * 4) % 4];
  return value < 1 && fraction ? fraction : `${Math.floor(value)}${fraction}`;
}

/** @param {number[]} pair */
const score = (pair) => pair.map(points).join(" – ");

/** @param {number} round @param {number} rounds */
const roundOf = (round, rounds) => `Round ${round} of ${rounds}`;

const systems = { swiss: "Swiss", "round-robin": "Round robin" };
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @type {Record<string, string>} */
const reasons = {
  resigned: "by resignation",
  time: "on time",
  abandoned: "abandoned",
  stated: "entered at the desk",
  "no-show": "no-show",
};

export const text = {
  points,
  score,
  systems,
  cancel: "Cancel",
  copy: "Copy",
  chat: "Members can chat",
  /** @param {string} club */
  deskOf: (club) => `Desk of ${club}`,
  /** A control's name for a screen reader. @param {string} action @param {string} subject */
  about: (action, subject) => `${action}: ${subject}`,
  /** @param {Tournament} tournament */
  summary({ system, terms }) {
    const read = parseTerms(terms);
    const stakes = terms.split(" ").includes("rated") ? "Rated" : "Casual";
    return [words.game(read), systems[system], words.clock(read.clock), stakes].join(" · ");
  },

  entrance: {
    inTheOpen:
      "Over plain HTTP, others on the network could read the desk’s secret. " +
      "Open the link that the server printed on the server’s own machine, or use HTTPS.",
    desk: {
      shut: "The desk cannot open",
      noSecret: "This link’s secret is missing or incomplete. Open the whole desk link that “netdot serve” printed.",
      wrongSecret: "This link’s secret is not the desk’s. Open the desk link that “netdot serve” printed.",
    },
    projector: {
      shut: "The projector cannot open",
      noSecret: "This link’s secret is missing or incomplete. Open the projector from the desk.",
      wrongSecret: "This link’s secret is wrong or out of date. Open the projector from the desk.",
    },
  },

  line: {
    lost: "Reconnecting… What is shown may be out of date.",
    unsent: "The server cannot be reached, so nothing was done. Try again once it is back.",
    noAnswer: "No answer",
    unanswered:
      "The connection broke before the server answered, and this was not sent again. " +
      "Once the server is back, look whether it happened before you repeat it.",
  },

  members: {
    title: "Members",
    pages: "Pages of members",
    search: "Search",
    onlineOnly: "Online",
    name: "Name",
    none: "Nobody has joined yet. Let the players scan the invite.",
    noneFound: "No member fits.",
    /** @param {number} all @param {number} online */
    count: (all, online) => `${all} in all, ${online} online`,
    online: "online",
    offline: "offline",
    muted: "Muted",
    removed: "Removed",
    notEntered: "Not entered",
    /** @param {Member} member */
    ratings: ({ ratings, provisional }) =>
      `Othello ${ratings.othello}${provisional.othello ? "?" : ""}\nDots ${ratings.dots}${provisional.dots ? "?" : ""}`,
    mute: "Mute",
    unmute: "Unmute",
    enter: "Enter late",
    withdraw: "Withdraw",
    games: "Games",
    newDevice: "Lost device",
    readmit: "Let back in",
    add: { title: "Add a member", detail: "They can play on a real board, or get a code for a device.", label: "Add" },
    /** @param {string} name */
    rename: (name) => ({ title: `Rename ${apart(name)}`, detail: "Past games change too.", label: "Rename" }),
    /** @param {string} name */
    remove: (name) => ({
      title: `Remove ${apart(name)}?`,
      detail:
        "They are shut out and resign their games. Their name and past games stay. " +
        "Make a new invite too, or they can join under another name.",
      label: "Remove",
    }),
    /** @param {string} name */
    erase: (name) => ({
      title: `Erase ${apart(name)}?`,
      detail: "They are shut out, their ratings are deleted, and their name leaves every game. This cannot be undone.",
      label: "Erase",
    }),
    /** @param {string} name */
    code: (name) => ({
      title: `Give ${apart(name)} a code?`,
      detail: "It signs them in on a new device. Any devices that they have now are signed out.",
      label: "Make a code",
    }),
    /** @param {string} name */
    codeFor: (name) => `Code for ${apart(name)}`,
    /** @param {number} minutes */
    codeLife: (minutes) => `The code or this link works once, within ${minutes} minutes.`,
    codeQr: "The link as a QR code",
    codeLink: "Link with the code",
  },

  invite: {
    title: "Invite members",
    open: "Scan, type a name, and they are in.",
    closed: "Joining is closed, so the invite admits nobody new.",
    link: "Invite link",
    qr: "The invite’s QR code",
    joining: "Let new members join",
    enlarge: "Show large",
    /** @param {string} club */
    join: (club) => `Scan to join ${apart(club)}`,
    renew: {
      title: "Make a new invite?",
      detail: "The old link and QR code will admit nobody. Members stay members.",
      label: "New invite",
    },
  },

  announcement: {
    title: "Announcement",
    field: "A line for every member and the projector",
    send: "Announce",
    takeDown: "Take down",
  },

  start: {
    title: "Start a tournament",
    label: "Pair round 1",
    system: "System",
    rounds: "Rounds",
    automatic: "Automatic",
    players: "Players",
    entrants: { online: "Members who are online", everyone: "Every member, as for real boards" },
    rated: "Rated: the games change ratings",
  },

  round: {
    title: "Tournament",
    none: "None has been played yet. Start one when the players are in.",
    rounds: "Rounds",
    pages: "Pages of boards",
    heading: roundOf,
    /** @param {number} round */
    numbered: (round) => `Round ${round}`,
    /** @param {number} board */
    board: (board) => `Board ${board}`,
    /** @param {string} name */
    bye: (name) => `${apart(name)} has the bye`,
    /** @param {Tournament} tournament */
    progress({ over, running, round }) {
      if (over) return "The tournament is over";
      if (!running) return `All results of round ${round} are in`;
      return `${running} ${running === 1 ? "result" : "results"} to come in round ${round}`;
    },
    inPlay: "in play",
    notHere: "Not here",
    noShow: "No-show",
    result: "Result",
    correct: "Correct",
    /** @param {number} round @param {number} board */
    resultOf: (round, board) => `Result of board ${board}, round ${round}`,
    /** @type {Record<string, (names: string[]) => string>} */
    results: {
      oneWins: ([one]) => `${apart(one)} wins`,
      draw: () => "Draw",
      twoWins: ([, two]) => `${apart(two)} wins`,
      oneAbsent: ([one]) => `${apart(one)} did not come`,
      twoAbsent: ([, two]) => `${apart(two)} did not come`,
      bothAbsent: () => "Neither came",
    },
    ending: "A game on the screen ends with this result.",
    correcting: "Standings and ratings follow. Rounds that are already paired stay as they are.",
    save: "Save result",
    next: "Pair next round",
    end: {
      title: "End the tournament now?",
      detail: "No more rounds are paired, and games without a result score nothing.",
      label: "End early",
    },
  },

  standings: {
    title: "Standings",
    none: "They appear with the first round.",
    pages: "Pages of standings",
    which: "Standings of",
    /** @param {number} number */
    tournament: (number) => `Tournament ${number}`,
    /** Each short, and in full. */
    columns: [
      ["#", "Rank"],
      ["Player", "Player"],
      ["Rounds", "Points in each round"],
      ["Pts", "Points"],
      ["Bu", "Buchholz"],
      ["SB", "Sonneborn-Berger"],
      ["W", "Wins"],
    ],
    key: "Ties are broken by Buchholz (Bu, only in Swiss), Sonneborn-Berger (SB) and wins (W).",
    /** @param {number} round @param {number | null} won */
    inRound: (round, won) => `Round ${round}: ${won === null ? "no result" : points(won)}`,
    withdrawn: "Withdrawn",
    save: "Export CSV",
    /** @param {number} number */
    file: (number) => `standings-${number}.csv`,
  },

  games: {
    title: "Past games",
    pages: "Pages of games",
    member: "A member’s name",
    filter: "Filter",
    none: "There is no finished game yet.",
    noOlder: "There are no older games.",
    newer: "Newer",
    older: "Older",
    /** @param {number} page */
    page: (page) => `Page ${page}`,
    save: "Export records",
    /** @param {number} count */
    saving: (count) => `Exporting… ${count}`,
    file: "club-games.netdot",
    /** @param {PastGame} past @param {import("../reports.js").Terms} terms */
    detail({ date, tournament, round, rated }, terms) {
      const event = tournament && `Tournament ${tournament}, round ${round}`;
      return [dates.format(new Date(date)), words.game(terms), event, rated && "Rated"].filter(Boolean).join(" · ");
    },
    /** @param {PastGame} past */
    outcome({ winner, players, reason, score: final }) {
      const isVoid = reason === "no-show" || reason === "abandoned";
      const verdict = winner ? `${apart(players[winner - 1])} won` : isVoid ? "No winner" : "Draw";
      return `${verdict}, ${reasons[reason] ?? score([...final].sort((a, b) => b - a))}`;
    },
  },

  review: {
    open: "Review",
    move: "Move",
    first: "Start",
    back: "Back",
    forward: "Forward",
    last: "End",
    /** @param {number} number @param {number} moves @param {string | null} move */
    position(number, moves, move) {
      if (!moves) return "No move was played on the screen";
      return move ? `Move ${number} of ${moves}: ${move}` : "Before the first move";
    },
  },

  projector: {
    title: "Projector",
    open: "Open projector",
    link: "Projector link",
    elsewhere: "This link shows it on another machine, and can only look.",
    columns: ["#", "Standings", "Points"],
    boards: "Games in play",
    welcome: "Welcome",
    waiting: "Games appear here as soon as they start.",
    hold: "Hold this page",
    resume: "Turn pages",
    /** @param {Status} status */
    stage({ tournament, online }) {
      if (!tournament) return `${online} online`;
      if (tournament.over) return "Final standings";
      const round = roundOf(tournament.round, tournament.rounds);
      return tournament.running ? round : `${round} is over`;
    },
  },
};
