// A club, its members and its desk, for the tests that need one.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { NETDOT, enter, heading, listen, newDevice, open, press, run } from "./support.js";

export const CLUB = "Thursday Games Club";
export const LAPTOP = { viewport: { width: 1366, height: 768 } };

/** Starts a club, anew or in the place of an earlier one. */
export async function startClub(t, earlier) {
  const server = await listen(t, ["serve", "--club", CLUB], earlier);
  const { desk } = await server.event("listening");

  /** What `netdot club ARGS` prints. */
  async function print(...args) {
    const env = { ...process.env, NETDOT_HOME: server.home };
    return (await promisify(execFile)(NETDOT, ["club", ...args], { env })).stdout;
  }

  const rows = async (...args) => (await print(...args, "--json")).split("\n").filter(Boolean).map(JSON.parse);
  return { ...server, desk, print, rows };
}

/** A member on the console, who plays whatever it is paired into. */
export const joinAsBot = (t, club, name) =>
  run(t, ["lobby", club.invite, "--name", name, "--bot", "1", "--think", "10"]);

/** A member with a phone. */
export async function joinOnPage(t, browser, club, name) {
  const page = await enter(await newDevice(t, browser), club.invite, name);
  await heading(page, "Open games");
  return page;
}

export async function openDesk(t, browser, club) {
  const desk = await open(await newDevice(t, browser, LAPTOP), club.desk);
  await heading(desk, CLUB);
  return desk;
}

/** In a browser of its own, since a tab that lies behind another is slowed down. */
export async function openProjector(t, browser, club) {
  const [status] = await club.rows("status");
  const projector = await open(await newDevice(t, browser, LAPTOP), status.projector);
  await heading(projector, CLUB);
  return projector;
}

export const card = (page, name) => page.getByRole("region", { name, exact: true });
export const dialog = (page) => page.getByRole("dialog").last();

/** Presses the open dialog's button, and waits for the server to agree. */
export async function agree(desk, label) {
  await press(dialog(desk), label);
  await desk.locator("dialog form").waitFor({ state: "detached" });
}

/** `choices` has an option's value for each list's label. */
export async function startTournament(desk, choices, rounds = "") {
  await press(desk, "Start a tournament");
  for (const [label, value] of Object.entries(choices)) {
    await dialog(desk).getByLabel(label, { exact: true }).selectOption(value);
  }
  await dialog(desk).getByLabel("Rounds").fill(`${rounds}`);
  await agree(desk, "Pair round 1");
}
