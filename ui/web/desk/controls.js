// Small controls that several of the desk's cards use.

import { button, el } from "../dom.js";
import { copyField } from "../parts/share.js";
import { attempt } from "./asking.js";
import { text } from "./words.js";

/** @param {string} label @param {(isOn: boolean) => Promise<unknown>} change */
export function createSwitch(label, change) {
  const input = el("input", { type: "checkbox", role: "switch" });
  let [known, changes] = [false, 0];

  /** A poll from before a change must not flip it back. @param {boolean} isOn */
  function show(isOn) {
    known = isOn;
    if (!changes) input.checked = isOn;
  }

  input.addEventListener("change", async () => {
    changes++;
    await attempt(() => change(input.checked));
    changes--;
    show(known);
  });
  return { element: el("label", { class: "check" }, input, label), show };
}

/** @param {string} label */
export function createLinkField(label) {
  const field = el("input", { readonly: "", "aria-label": label });
  const copy = button(text.copy, () => copyField(field));
  copy.ariaLabel = text.about(text.copy, label);
  field.addEventListener("focus", () => field.select());

  /** @param {string} link */
  function show(link) {
    if (field.value !== link) field.value = link;
  }

  return { element: el("div", { class: "row entry" }, field, copy), show };
}

/** @param {string} name @param {string[]} pieces */
export function saveFile(name, pieces) {
  // As text/plain, some browsers would add .txt to the name.
  const href = URL.createObjectURL(new Blob(pieces, { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  // The browser reads it some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
