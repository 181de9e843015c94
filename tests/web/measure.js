// Times a guest's first visit on a slow link. docs/browser.md has the results.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { PHONE, launchBrowser, listen } from "./support.js";

const ROUND_TRIP_MS = 150;
const BYTES_PER_SECOND = 1_600_000 / 8;
const PACKET_BYTES = 1460;
const RUNS = 7;

/** One direction of the link, which all connections share. */
function createWire() {
  let freeAt = 0;
  return (from, to, opensAt) => {
    let queue = Promise.resolve();
    function carry(length, deliver) {
      freeAt = Math.max(freeAt, performance.now()) + (length * 1000) / BYTES_PER_SECOND;
      const due = Math.max(freeAt, opensAt) + ROUND_TRIP_MS / 2;
      queue = queue.then(() => new Promise((resolve) => setTimeout(resolve, due - performance.now()))).then(deliver);
    }
    // A browser starts on a page before its end has come.
    from.on("data", (bytes) => {
      for (let at = 0; at < bytes.length; at += PACKET_BYTES) {
        const packet = bytes.subarray(at, at + PACKET_BYTES);
        carry(packet.length, () => to.write(packet));
      }
    });
    from.on("close", () => carry(0, () => to.end()));
    from.on("error", () => to.destroy());
  };
}

/** Unlike the browser's own throttle, this charges a round trip for each TCP handshake. */
async function throughRelay(page, host, cleanUps) {
  const [up, down] = [createWire(), createWire()];
  const relay = createServer({ noDelay: true }, (near) => {
    const far = connect({ port: host.web, host: "127.0.0.1", noDelay: true });
    up(near, far, performance.now() + ROUND_TRIP_MS);
    down(far, near, 0);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  cleanUps.push(() => relay.close());
  return host.invite.replace(`:${host.web}/`, `:${relay.address().port}/`);
}

async function throughDevTools(page, host) {
  const session = await page.context().newCDPSession(page);
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: ROUND_TRIP_MS,
    downloadThroughput: BYTES_PER_SECOND,
    uploadThroughput: BYTES_PER_SECOND,
  });
  return host.invite;
}

/** Runs in the page: presses Play as soon as the invitation has the host's name. */
function visit() {
  const times = {};
  window.visited = new Promise((resolve) => {
    new MutationObserver(() => {
      if (!times.invitation && document.querySelector("h1")?.textContent === "Ann invites you") {
        times.invitation = performance.now();
        document.getElementById("play").click();
      }
      if (!document.querySelector(".board button")) return;
      const files = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
      resolve({
        bytes: files.reduce((sum, file) => sum + file.transferSize, 0),
        files: files.length,
        form: performance.getEntriesByName("first-contentful-paint")[0]?.startTime,
        ...times,
        board: performance.now(),
      });
    }).observe(document, { childList: true, subtree: true });
  });
}

async function measure(browser, throttle) {
  const cleanUps = [];
  const host = await listen({ after: (cleanUp) => cleanUps.push(cleanUp) }, ["host", "--name", "Ann"]);
  const page = await browser.newPage(PHONE);
  await page.addInitScript(visit);
  await page.goto(await throttle(page, host, cleanUps));
  const figures = await page.evaluate(() => window.visited);
  await page.close();
  for (const cleanUp of cleanUps) await cleanUp();
  return figures;
}

const browser = await launchBrowser();
const table = {};
for (const throttle of [throughDevTools, throughRelay]) {
  const runs = [];
  while (runs.length < RUNS) runs.push(await measure(browser, throttle));
  const ranked = (key) => runs.map((run) => Math.round(run[key])).sort((a, b) => a - b);
  const row = (rank) => Object.fromEntries(Object.keys(runs[0]).map((key) => [key, ranked(key)[rank]]));
  table[`${throttle.name}, least`] = row(0);
  table[`${throttle.name}, median`] = row((RUNS - 1) / 2);
}
console.log(`Chromium ${browser.version()}, ${RUNS} visits each, times in ms`);
console.table(table);
await browser.close();
