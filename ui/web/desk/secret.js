// The secret in a page's link. It leaves the address bar, which a whole room may be looking at.

const KEY = `netdot/secret${location.pathname}`;

/** Empty if this tab has been given none. */
export function takeSecret() {
  let secret = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  try {
    if (secret) sessionStorage.setItem(KEY, secret);
    else secret = sessionStorage.getItem(KEY) ?? "";
  } catch {
    // Where storage is forbidden, the link has to be opened again after a reload.
  }
  return /^[0-9a-f]{32}$/.test(secret) ? secret : "";
}

// A link pasted into this tab differs only after the `#`, and so loads nothing.
addEventListener("hashchange", () => location.hash && location.reload());
