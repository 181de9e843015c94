// The fields after a link's `#`. A ticket is a lobby game's id or code, and is empty where there is none.

const TICKET = /^(\d{1,20}|[a-z]{10})$/;
const LOOPBACK = /^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/;

/** @param {string} link */
const fieldsOf = (link) => new URLSearchParams(link.split("#")[1] ?? "");

/** @param {string} link @param {string} field */
const codeIn = (link, field) => /^[a-z]{10}$/.exec(fieldsOf(link).get(field) ?? "")?.[0] ?? "";

/** A host's. @param {string} link */
export const secretOf = (link) => codeIn(link, "s");

/** A club's. @param {string} link */
export const inviteOf = (link) => codeIn(link, "c");

/** @param {string} link */
export const deviceCodeOf = (link) => codeIn(link, "m");

/** @param {string} text A device's code as someone typed it, or its link. */
export function codeOf(text) {
  return text.includes("#") ? deviceCodeOf(text.trim()) : (/^[a-z]{10}$/.exec(ticketOf(text))?.[0] ?? "");
}

/** @param {string} text A link, or a ticket as someone typed it. */
export function ticketOf(text) {
  const ticket = (text.includes("#") ? (fieldsOf(text).get("g") ?? "") : text).replace(/\s/g, "").toLowerCase();
  return TICKET.test(ticket) ? ticket : "";
}

/** @param {string} link @param {string} ticket */
export const withTicket = (link, ticket) => withField(link, "g", ticket);

/** @param {string} link @param {string} field @param {string} value Empty to take the field out. */
export function withField(link, field, value) {
  const fields = fieldsOf(link);
  const port = fields.get("p");
  fields.delete(field);
  fields.delete("p");
  if (value) fields.set(field, value);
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

/** @param {string} lobbyLink @param {string} pageLink @param {string} code */
export function linkForDevice(lobbyLink, pageLink, code) {
  return withField(withField(linkToShare(lobbyLink, pageLink, ""), "c", ""), "m", code);
}
