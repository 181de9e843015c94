// The invite, and whether it admits anyone.

import { button, el, setText } from "../dom.js";
import { confirm, tell } from "./asking.js";
import { createLinkField, createSwitch } from "./controls.js";
import { drawQr } from "./qr.js";
import { text } from "./words.js";

const says = text.invite;

/** @param {import("./desk.js").Desk} desk */
export function createInvite(desk) {
  let [club, code] = ["", ""];
  const link = createLinkField(says.link);
  const joining = createSwitch(says.joining, (isOn) => desk.change({ do: "joining", state: isOn ? "open" : "closed" }));
  const [picture, advice] = [el("div"), el("p", { class: "muted" })];
  const enlarge = button(says.enlarge, () => tell(says.join(club), drawQr(code, says.qr)));
  const renew = button(says.renew.label, () => confirm(says.renew, () => desk.change({ do: "invite" })));
  picture.addEventListener("click", () => enlarge.click());
  const details = el(
    "div",
    { class: "stack" },
    el("div", {}, el("h2", {}, says.title), advice),
    link.element,
    joining.element,
    el("div", { class: "row" }, enlarge, renew),
  );

  /** @param {import("./rows.js").Status} status */
  function show(status) {
    if (status.qr && status.qr !== code) picture.replaceChildren(drawQr(status.qr, says.qr));
    [club, code] = [status.club, status.qr ?? ""];
    picture.hidden = enlarge.hidden = !code;
    link.show(status.invite ?? "");
    joining.show(status.joining);
    setText(advice, status.joining ? says.open : says.closed);
  }

  return { element: el("section", { class: "card invite", "aria-label": says.title }, picture, details), show };
}
