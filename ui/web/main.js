// Joins the client to the screens.

import { Client } from "./client.js";
import { byId, setChildren, showNotice } from "./dom.js";
import { early } from "./early.js";
import { createInvitation } from "./screens/invitation.js";
import { words } from "./words.js";

/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {(state: import("./client.js").State) => void} show Called after every change, while it is in view.
 */

const client = new Client(show, (refusal) => showNotice(words.refusal(refusal)));

/** @type {Partial<Record<import("./client.js").State["screen"], Screen>>} */
const screens = { invitation: createInvitation(client) };

function show() {
  const screen = screens[client.state.screen];
  if (!screen) return;
  const isNew = !screen.element.isConnected;
  setChildren(byId("screen"), [screen.element]);
  screen.show(client.state);
  if (!isNew) return;
  // The control that had the focus went with the last screen.
  screen.element.querySelector("h1")?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

addEventListener("hashchange", () => client.open());
client.open();
if (early.isPlayPressed) /** @type {HTMLFormElement} */ (byId("invitation-form")).requestSubmit();

// The invitation does not wait for these.
const [{ createGame }, { createLobby }] = await Promise.all([
  import("./screens/game.js"),
  import("./screens/lobby.js"),
]);
screens.game = createGame(client);
screens.lobby = createLobby(client);
show();
