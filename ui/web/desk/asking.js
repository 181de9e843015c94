// Dialogs that end in an order, and what the organiser is told when one fails.

import { button, el, form, setText, showNotice } from "../dom.js";
import { showDialog } from "../parts/dialogs.js";
import { field } from "../parts/fields.js";
import { words } from "../words.js";
import { Refusal } from "./orders.js";
import { text } from "./words.js";

/** @param {string} title @param {Node[]} content */
export function tell(title, ...content) {
  showDialog(title, (close) => [...content, button(words.actions.close, close)]);
}

/**
 * A notice would lie behind a dialog, so a dialog gives a place of its own for the refusal.
 * @param {() => Promise<unknown>} act
 * @param {HTMLElement} [place]
 */
export async function attempt(act, place) {
  if (place) setText(place, "");
  try {
    await act();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (place?.isConnected) setText(place, error.message);
    else if (error.word === "unanswered") tell(text.line.noAnswer, el("p", {}, error.message));
    else showNotice(error.message);
  }
}

export const createRefusalPlace = () => el("div", { class: "refusal", role: "alert" });

/**
 * Stays open until the server agrees. With no field in it, Cancel comes first and has the focus.
 * @param {string} title
 * @param {Node[]} content
 * @param {string} label
 * @param {() => Promise<unknown>} act
 */
export function ask(title, content, label, act) {
  showDialog(title, (close) => {
    const [refusal, agree] = [createRefusalPlace(), el("button", { class: "primary" }, label)];
    async function submit() {
      if (agree.ariaBusy === "true") return;
      agree.ariaBusy = "true";
      await attempt(() => act().then(close), refusal);
      agree.ariaBusy = "false";
    }
    return [form("stack", submit, ...content, refusal, el("div", { class: "row" }, button(text.cancel, close), agree))];
  });
}

/** @param {{ title: string, detail: string, label: string }} question @param {() => Promise<unknown>} act */
export function confirm({ title, detail, label }, act) {
  ask(title, [el("p", {}, detail)], label, act);
}

/**
 * @param {{ title: string, detail: string, label: string }} question
 * @param {string} name
 * @param {(name: string) => Promise<unknown>} act
 */
export function askName({ title, detail, label }, name, act) {
  const input = el("input", { id: "name", maxlength: "40", required: "", pattern: ".*\\S.*", dir: "auto" });
  input.autocomplete = "off";
  input.value = name;
  ask(title, [field(text.members.name, input), el("p", { class: "muted" }, detail)], label, () => act(input.value));
  input.select();
}
