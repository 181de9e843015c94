// The organiser's line to every member and the projector.

import { button, el, form, setText } from "../dom.js";
import { attempt } from "./asking.js";
import { text } from "./words.js";

const says = text.announcement;

/** @param {import("./desk.js").Desk} desk */
export function createAnnouncement(desk) {
  const input = el("input", { "aria-label": says.field, placeholder: says.field, maxlength: "250", dir: "auto" });
  Object.assign(input, { required: true, pattern: ".*\\S.*", autocomplete: "off" });
  const current = el("bdi");
  const standing = el("div", { class: "prompt" }, current, button(says.takeDown, takeDown));

  async function send() {
    const line = input.value;
    await desk.change({ do: "announce", text: line });
    if (input.value === line) input.value = "";
  }

  function takeDown() {
    input.focus();
    attempt(() => desk.change({ do: "announce" }));
  }

  /** @param {import("./rows.js").Status} status */
  function show({ announcement }) {
    standing.hidden = !announcement;
    setText(current, announcement ?? "");
  }

  const entry = form("row entry", () => attempt(send), input, el("button", {}, says.send));
  const heading = el("h2", {}, says.title);
  return { element: el("section", { class: "card stack", "aria-label": says.title }, heading, standing, entry), show };
}
