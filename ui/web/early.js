// Runs before the body has come, and imports nothing, so that the socket opens while the rest is on its way.

/** The socket sits beside the page, which a proxy may have put under a prefix. */
export function openSocket() {
  const url = new URL("ws", location.href);
  url.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  return new WebSocket(url);
}

export const early = { socket: openSocket(), greeting: "", isPlayPressed: false };

early.socket.onmessage = (/** @type {MessageEvent} */ event) => (early.greeting = String(event.data));

addEventListener("submit", (event) => {
  if (event.target !== document.getElementById("invitation-form")) return;
  event.preventDefault();
  early.isPlayPressed = true;
});

// A tab that reloads is on its way back to a game or the list, and should not flash an invitation.
// A club's link leads to its door.
const leadsElsewhere = history.state || /[#&][cm]=/.test(location.hash);
if (leadsElsewhere) document.documentElement.classList.add("returning");
