// Every sentence of the page. index.html repeats the few that show before any script has run.

/** @import { Clock, Terms } from "./reports.js" */

/** @param {number} n @param {string} one @param {string} many */
const count = (n, one, many) => `${n} ${n === 1 ? one : many}`;

const games = { dots: "Dots and Boxes", othello: "Othello" };

/** @type {Record<string, string>} */
const refusals = {
  "no-game": "That game is over or gone, or its player is away.",
  full: "Someone else has taken the seat.",
  "bad-token": "Your game is no longer there.",
  "not-invited": "This link is incomplete or out of date. Ask for a new one.",
  "not-your-turn": "It is not your turn.",
  "not-playing": "The game is not in play.",
  "illegal-move": "That move is not allowed.",
  "too-long": "That is too long.",
  left: "You have left the game, and can close this page.",
};

export const words = {
  product: "NetDot",
  /** @param {string} headline */
  title: (headline) => `${headline} – NetDot`,
  games,
  /** @param {Terms} terms */
  game: ({ game, columns, rows }) => (game === "dots" ? `${games.dots}, ${columns} × ${rows}` : games.othello),
  /** @param {Clock | null} clock */
  clock(clock) {
    if (!clock) return "No clock";
    const { seconds, increment } = clock;
    const each = seconds % 60 ? count(seconds, "second", "seconds") : count(seconds / 60, "minute", "minutes");
    return increment ? `${each} each, plus ${count(increment, "second", "seconds")} a move` : `${each} each`;
  },
  rated: "Rated",
  casual: "Casual",
  /** In short, for a list. @param {Terms} terms @param {boolean} isClub @returns {string[]} */
  terms(terms, isClub) {
    const { seconds = 0, increment = 0 } = terms.clock ?? {};
    const clock = seconds ? `${seconds % 60 ? `${seconds}s` : seconds / 60}+${increment}` : words.clock(null);
    return [words.game(terms), clock, ...(isClub ? [terms.isRated ? words.rated : words.casual] : [])];
  },
  /** @param {string[]} names */
  pairing: (names) => names.filter(Boolean).join(" and "),
  /** The referee's own sentence serves for the rest. @param {{ word: string, sentence: string }} refusal */
  refusal: ({ word, sentence }) => (Object.hasOwn(refusals, word) ? refusals[word] : sentence),
  yourName: "Your name",
  watch: "Watch",
  backToGame: "Back to your game",
  notEncrypted: "Not encrypted: others on this network can read the chat and take your seat.",
  /** @param {string} name */
  plainPlayer: (name) => `${name}’s connection is not encrypted, so others may read this game and its chat.`,

  line: {
    dialling: "Connecting…",
    lost: "Reconnecting…",
    lostDetail: "Your seat is kept.",
    unreachable: "No answer yet. Still trying…",
    tryNow: "Try now",
    paused: "Paused",
    pausedDetail: "The host cannot save the game.",
    replaced: "Open in another tab",
    replacedDetail: "Your seat has moved there.",
    playHere: "Play here",
  },

  invitation: {
    play: "Play",
    /** @param {string} name */
    from: (name) => `${name} invites you`,
    /** @param {string[]} names */
    inPlay: ([one, two]) => `${one} and ${two} are playing`,
    welcome: "Dots and Boxes and Othello",
    welcomeDetail: "Join a game, watch one, or start your own and send the link.",
    noSeat: "No seat here",
    left: "Thanks for playing",
    allGames: "See all games",
    tryAgain: "Look again",
    promise: "No account, nothing to install",
    summary: {
      dots: "Take turns drawing lines. Close a box to win it and go again. Most boxes wins.",
      othello: "Trap the other colour between your discs to flip it. Most discs wins.",
    },
  },

  lobby: {
    title: "Games",
    newGame: "New game",
    kind: "Game",
    columns: "Boxes across",
    rows: "Boxes down",
    clock: "Clock",
    unlisted: "Unlisted: only for those with the link",
    create: "Create game",
    stakes: "Rated or casual",
    cancel: "Cancel",
    code: "Game code or link",
    shortCode: "Code",
    /** @param {string} rating */
    rating: (rating) => `Rating ${rating}`,
    joinByCode: "Join by code",
    badCode: "A code is ten letters, or a game’s number.",
    yours: "Your games",
    open: "Open games",
    playing: "Live now",
    chooseBoard: "Choose one to watch",
    nonePlaying: "No game is in play.",
    noneOpen: "Nobody is waiting. Start a game, and send its link to a friend.",
    join: "Join",
    previous: "Previous",
    next: "Next",
    /** @param {number} page @param {number} pages */
    page: (page, pages) => `Page ${page} of ${pages}`,
  },

  door: {
    membersOnly: "A club, for its members",
    signedOut: "You are signed out",
    standings: {
      invited: "Choose the name that other members will see. This device remembers you.",
      closed: "The club takes no new members just now. Ask the organiser to open joining.",
      "old-invite": "This invite is wrong or out of date. Ask the organiser for the current one.",
      stranger: "To join, ask the organiser for the invite. If you are a member, add this device with a code.",
      "turned-out": "A code from the organiser lets you back in.",
    },
    haveCode: "I have a code",
    someoneElse: "I am someone else",
    back: "Back",
    code: "Code",
    addDevice: "Add this device",
    whereCodesAre: "A code comes from “Add a device” where you are signed in, or from the organiser.",
    badCode: "A code is ten letters.",
    notEncrypted: "Not encrypted: others on this network can read the chat and play as you.",
  },

  club: {
    you: "You",
    online: "Online",
    noneOpen: "Nobody is waiting. Start a game, or challenge someone who is online.",
    nobodyElse: "Nobody else is online.",
    /** @param {{ othello: string, dots: string }} ratings */
    ratings: ({ othello, dots }) => [`Othello ${othello}`, `Dots ${dots}`],
    provisional: "A rating with ? is provisional.",
    /** @param {number} n */
    showAll: (n) => `Show all ${n}`,
    showFewer: "Show fewer",
    challenge: "Challenge",
    /** @param {string} name */
    challengeTo: (name) => `Challenge ${name}`,
    send: "Challenge",
    /** @param {string} name */
    challenges: (name) => `${name} challenges you`,
    /** @param {string} name */
    awaits: (name) => `You have challenged ${name}`,
    withdraw: "Withdraw",
    /** @param {string} name */
    refused: (name) => `${name} declined your challenge.`,
    /** @param {number} round */
    round: (round) => `Round ${round}`,
    /** @param {number} round */
    paired: (round) => `Round ${round} has begun`,
    /** @param {number} round @param {string} result */
    movedOn: (round, result) => `${result}. Now for round ${round}.`,
    afterThisGame: "You go to your board when this game ends.",
    /** @param {string} name */
    notHere: (name) => `${name} is not at the board`,
    /** @param {number} round */
    resting: (round) => `You have the bye in round ${round}, which counts as a win.`,
    /** @param {string} name */
    renamed: (name) => `The organiser has changed your name to ${name}.`,
    /** @param {string} text */
    announced: (text) => `The organiser says: ${text}`,
    addDevice: "Add a device",
    /** @param {number} minutes */
    codeUse: (minutes) =>
      "On the other device, open this link, or press “I have a code” at the club’s page. " +
      `It works once, for ${count(minutes, "minute", "minutes")}.`,
    deviceLink: "Link for the other device",
    signOut: "Sign out",
    askSignOut: "Sign out of this device?",
    signOutDetail: "To come back you need a code, from another of your devices or from the organiser.",
    stay: "Stay",
  },

  share: {
    title: "Send this link to a friend",
    link: "Link to this game",
    /** @param {string} ticket */
    code: (ticket) => `Or give them the code ${ticket}`,
    copy: "Copy link",
    share: "Share",
    copied: "The link is copied.",
    copyByHand: "The link is selected. Copy it from there.",
  },

  table: {
    waiting: "Waiting for a player",
    yourTurn: "Your turn",
    /** @param {string} name */
    turnOf: (name) => `${name}’s turn`,
    youWin: "You win",
    /** @param {string} name */
    wins: (name) => `${name} wins`,
    draw: "Draw",
    calledOff: "Game called off",
    stated: "By the organiser’s word",
    /** @param {number[]} score */
    score: ([one, two]) => `${one} to ${two}`,
    /** @type {Record<string, (loser: string) => string>} */
    endings: {
      resigned: (loser) => `${loser} resigned`,
      time: (loser) => `${loser} ran out of time`,
      abandoned: (loser) => `${loser} stayed away`,
    },
    /** @param {number} n */
    boxesLeft: (n) => `${count(n, "box", "boxes")} left`,
    /** @param {number} n */
    squaresLeft: (n) => `${count(n, "square", "squares")} left`,
    /** @param {number} n */
    watchers: (n) => `${n} watching`,
    notEncrypted: "Not encrypted",
    /** @param {string} name @param {string} move */
    played: (name, move) => `${name} played ${move}`,
    /** @param {string} name */
    passed: (name) => `${name} had to pass`,
    takenBack: "The move was taken back",
    /** @param {string} name */
    away: (name) => `${name} has lost the connection`,
    /** @param {string} name */
    here: (name) => `${name} is back`,
    /** @param {string} name */
    left: (name) => `${name} has left`,
    /** @param {string} time */
    claimIn: (time) => `You can claim the win in ${time}.`,
    waitsForReturn: "The game waits for them.",
    asks: {
      /** @param {string} name */
      undo: (name) => `${name} asks to take back a move`,
      /** @param {string} name */
      rematch: (name) => `${name} offers a rematch`,
    },
    asked: { undo: "You asked to take back your move", rematch: "You offered a rematch" },
    /** @param {string} name */
    declined: (name) => `${name} said no`,
    aimed: "Tap the line again to draw it",
    /** @param {string} move */
    drawLine: (move) => `Draw ${move}`,
  },

  actions: {
    undo: "Undo",
    resign: "Resign",
    rematch: "Rematch",
    download: "Download",
    leave: "Leave",
    accept: "Accept",
    decline: "Decline",
    claim: "Claim the win",
    close: "Close",
    keepPlaying: "Keep playing",
    askResign: "Resign this game?",
    askLeave: "Leave, and resign this game?",
  },

  player: {
    sides: { dots: ["Player 1", "Player 2"], othello: ["Black", "White"] },
    freeSeat: "Free seat",
    you: "you",
    away: "away",
    left: "left",
    /** @param {number} n */
    boxes: (n) => (n === 1 ? "box" : "boxes"),
    /** @param {number} n */
    discs: (n) => (n === 1 ? "disc" : "discs"),
  },

  board: {
    legal: "legal move",
    empty: "empty",
    last: "last move",
    pending: "being sent",
    discs: ["black", "white"],
    /** @param {string} name */
    drawnBy: (name) => `drawn by ${name}`,
    /** @param {string} corner @param {string} name */
    box: (corner, name) => `Box ${corner}, won by ${name}`,
  },

  chat: {
    title: "Chat",
    field: "Say something",
    send: "Send",
    quick: ["Nice!", "Oops"],
    /** @param {string} name @param {string} text */
    said: (name, text) => `${name} says: ${text}`,
  },

  rules: {
    title: "Rules",
    dots:
      "Take turns to join two neighbouring dots. Whoever draws the fourth side of a box wins it, " +
      "and must move again. When every line is drawn, most boxes wins.",
    othello:
      "Black starts. Place a disc so that a straight row of the other colour lies between it and another of yours; " +
      "those discs flip. If you cannot, you pass. When neither can move, most discs wins.",
    controlsTitle: "Playing a move",
    controls:
      "Tap a line or a square, or drag from dot to dot. Where lines are small, one tap aims and a second draws. " +
      "On a keyboard the arrows choose, and Enter plays.",
  },
};
