// Keeps a page up to date, by asking again.

import { Refusal } from "./orders.js";

const POLL_MS = 2000;
const LONG_LIST = 200;
const LONG_LIST_MS = 10000;

/** @param {() => Promise<void>} update @returns {() => Promise<void>} Updates now, after any that is under way. */
export function startPolling(update) {
  let latest = Promise.resolve();
  let timer = 0;

  async function poll() {
    clearTimeout(timer);
    try {
      await update();
    } catch (error) {
      // The page already says that the line is down, and anything else is put right by the next poll.
      if (!(error instanceof Refusal)) reportError(error);
    }
    timer = setTimeout(() => document.hidden || refresh(), POLL_MS);
  }

  const refresh = () => (latest = latest.then(poll));
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  return refresh;
}

/**
 * A long list is asked for less often, unless there is a sign that it has changed.
 * @param {import("./orders.js").Orders} orders
 * @returns {(order: import("./orders.js").Order, sign: unknown) => Promise<any[]>}
 */
export function createListReader(orders) {
  let kept = { key: "", rows: /** @type {any[]} */ ([]), at: 0 };
  return async (order, sign) => {
    const key = JSON.stringify([order, sign]);
    const isGoodEnough = key === kept.key && kept.rows.length > LONG_LIST && Date.now() - kept.at < LONG_LIST_MS;
    if (!isGoodEnough) kept = { key, rows: await orders.give(order), at: Date.now() };
    return kept.rows;
  };
}
