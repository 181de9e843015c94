// What both pages do first: get in with their link's secret, or say why they cannot.

import { byId, el, setText } from "../dom.js";
import { words } from "../words.js";
import { Orders } from "./orders.js";
import { startPolling } from "./poll.js";
import { takeSecret } from "./secret.js";
import { text } from "./words.js";

/**
 * @typedef {object} Page
 * @property {HTMLElement} element
 * @property {() => Promise<void>} update Asks the server, and shows its answers.
 */

/** @param {string} title @param {string} advice */
function showMessage(title, advice) {
  const message = el("div", {}, el("h1", {}, title), el("p", { role: "alert" }, advice));
  byId("screen").replaceChildren(el("div", { class: "invitation" }, message));
  document.title = words.title(title);
}

/**
 * @param {"desk" | "projector"} kind
 * @param {(orders: Orders, refresh: () => Promise<void>) => Page} createPage
 */
export function enter(kind, createPage) {
  const [secret, says] = [takeSecret(), text.entrance[kind]];
  // The server would refuse it too, but only after it had crossed the network in the clear.
  if (kind === "desk" && !isSecureContext) return showMessage(says.shut, text.entrance.inTheOpen);
  if (!secret) return showMessage(says.shut, says.noSecret);

  const trouble = el("p", { class: "prompt" });
  const banner = el("div", { role: "status" }, trouble);
  const orders = new Orders(secret, {
    onOpen() {
      setText(trouble, "");
      refresh();
    },
    onLost: () => setText(trouble, text.line.lost),
    onShut: ({ word, message }) => showMessage(says.shut, word === "desk-only" ? says.wrongSecret : message),
  });
  const refresh = startPolling(async () => {
    await page.update();
    if (!page.element.isConnected) byId("screen").append(page.element);
  });
  const page = createPage(orders, refresh);
  setText(trouble, words.line.dialling);
  byId("screen").replaceChildren(banner);
}
