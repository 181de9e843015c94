// A link to copy or share.

import { button, el, setText, showNotice } from "../dom.js";
import { words } from "../words.js";

/** @param {HTMLInputElement} field */
export async function copyField(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    showNotice(words.share.copied);
  } catch {
    // Plain HTTP has no clipboard API.
    field.focus();
    field.setSelectionRange(0, field.value.length);
    showNotice(document.execCommand("copy") ? words.share.copied : words.share.copyByHand);
  }
}

export function createShare() {
  const text = words.share;
  const field = el("input", { readonly: "", "aria-label": text.link });
  const code = el("p", { class: "muted" });
  field.addEventListener("focus", () => field.select());

  const copy = () => copyField(field);

  function share() {
    navigator.share({ url: field.value }).catch((error) => {
      if (error.name !== "AbortError") copy();
    });
  }

  const buttons = el("div", { class: "row" }, button(text.copy, copy, "primary"));
  if ("share" in navigator) buttons.append(button(text.share, share));
  const element = el("section", { class: "card stack share" }, el("h2", {}, text.title), field, buttons, code);

  /** @param {string} link Empty to hide it. @param {string} ticket */
  function show(link, ticket) {
    element.hidden = !link;
    if (field.value !== link) field.value = link;
    setText(code, text.code(ticket));
  }

  return { element, show };
}
