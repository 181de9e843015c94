// The fields after a link's `#`. A ticket is a lobby game's id or code, and is empty where there is none.

const TICKET = /^(\d{1,20}|[a-z]{10})$/;
const LOOPBACK = /^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/;

/** @param {string} link */
const fieldsOf = (link) => new URLSearchParams(link.split("#")[1] ?? "");

/** @param {string} link */
export function secretOf(link) {
  return /^[a-z]{10}$/.exec(fieldsOf(link).get("s") ?? "")?.[0] ?? "";
}

/** @param {string} text A link, or a ticket as someone typed it. */
export function ticketOf(text) {
  const ticket = (text.includes("#") ? (fieldsOf(text).get("g") ?? "") : text).replace(/\s/g, "").toLowerCase();
  return TICKET.test(ticket) ? ticket : "";
}

/** @param {string} link @param {string} ticket */
export function withTicket(link, ticket) {
  const fields = fieldsOf(link);
  const port = fields.get("p");
  fields.delete("g");
  fields.delete("p");
  if (ticket) fields.set("g", ticket);
  if (port) fields.set("p", port);
  const fragment = fields.toString();
  return link.split("#")[0] + (fragment && `#${fragment}`);
}

/**
 * The link to give a friend. The page's own address is known to work, unless it works only on this machine.
 * @param {string} lobbyLink @param {string} pageLink @param {string} ticket
 */
export function linkToShare(lobbyLink, pageLink, ticket) {
  const page = new URL(pageLink);
  const link = LOOPBACK.test(page.hostname) ? lobbyLink : `${page.origin}${page.pathname}#${fieldsOf(lobbyLink)}`;
  return withTicket(link, ticket);
}
