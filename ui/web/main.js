// Joins the client to the screens.

import { Client } from "./client.js";
import { byId, setChildren, showNotice } from "./dom.js";
import { early } from "./early.js";
import { createGame } from "./screens/game.js";
import { createInvitation } from "./screens/invitation.js";
import { createLobby } from "./screens/lobby.js";
import { words } from "./words.js";

/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {(state: import("./client.js").State) => void} show Called after every change, while it is in view.
 */

const client = new Client(show, (refusal) => showNotice(words.refusal(refusal)));

const screens = { invitation: createInvitation(client), lobby: createLobby(client), game: createGame(client) };

function show() {
  const screen = screens[client.state.screen];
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
