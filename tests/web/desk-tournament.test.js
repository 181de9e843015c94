// Tournaments run from the desk, checked against what the server's own commands say.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { agree, card, dialog, openDesk, openProjector, startClub, startTournament } from "./club.js";
import { joinAsBot, joinOnPage } from "./club.js";
import { NETDOT, heading, launchBrowser, playOn, press, sees } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

/**
 * A member has `hold`, after which it makes no move, and `play`, which settles once it needs no more help with the
 * round. Holding one keeps a round open for as long as the test likes.
 */
async function consoleMember(t, club, name) {
  const bot = joinAsBot(t, club, name);
  await bot.event("admitted");
  return { hold: () => bot.signal("SIGSTOP"), play: async () => bot.signal("SIGCONT") };
}

/** One on a phone moves only when told to, and so needs no holding. */
async function pageMember(t, club, name) {
  const page = await joinOnPage(t, browser, club, name);
  async function play(round, moves = Infinity) {
    await sees(page, `Round ${round} ·`);
    await playOn(page, moves);
  }
  return { play };
}

async function download(page, label) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, label)]);
  return file.path();
}

const number = (shown) => Number(shown.replace("½", ".5"));

/** The names and points in a page's standings. */
async function standingsOn(page, pointsColumn) {
  const rows = card(page, "Standings").locator("tbody tr");
  const cells = await rows.evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
  return cells.map((row) => [row[1], number(row[pointsColumn])]);
}

const standingsOf = async (club) => (await club.rows("standings")).map(({ name, points }) => [name, points]);

async function enterResult(desk, control, choice) {
  await press(desk, control);
  await dialog(desk).getByLabel(choice).check();
  await agree(desk, "Save result");
}

test("a whole tournament, with the server killed in mid-round", async (t) => {
  const club = await startClub(t);
  const members = [];
  for (const name of ["Amy", "Ben", "Cara", "Dev"]) members.push(await consoleMember(t, club, name));
  const playRound = (round) => Promise.all(members.map((member) => member.play(round)));
  const desk = await openDesk(t, browser, club);
  const projector = await openProjector(t, browser, club);
  await heading(projector, "Welcome");
  // The last two to join are seeded last, and so meet neither each other nor the first in round 1.
  const phones = await Promise.all(["Eli", "Fay"].map((name) => pageMember(t, club, name)));
  members.push(...phones);
  await sees(desk, `${members.length} online`);

  members[0].hold();
  await startTournament(desk, { System: "swiss", "Boxes across": "3", "Boxes down": "2", Clock: "5+3" }, 2);
  await sees(desk, "Dots and Boxes, 3 × 2 · Swiss · 5 minutes each, plus 3 seconds a move · Rated");
  await Promise.all(phones.map((phone) => phone.play(1, 2)));
  await sees(desk, "3 results to come in round 1");
  await card(desk, "Tournament").locator(".seat", { hasText: "Amy" }).getByText("Not here").waitFor();
  await projector.locator(".rival", { hasText: "Amy" }).getByRole("timer").getByText(/^\d:\d\d$/).waitFor();

  await club.kill();
  await sees(desk, "Reconnecting");
  await startClub(t, club);
  await playRound(1);
  await sees(desk, "All results of round 1 are in");
  await press(desk, "Pair next round");
  await heading(desk, "Round 2 of 2");
  await playRound(2);
  await Promise.all([sees(desk, "The tournament is over"), sees(projector, "Final standings")]);

  const [standings, games] = [await standingsOf(club), await club.rows("games")];
  assert.deepEqual([await standingsOn(desk, 3), await standingsOn(projector, 2)], [standings, standings]);
  assert.deepEqual(
    games.map((game) => `${game.round} ${game.reason}`),
    [2, 1].flatMap((round) => Array(Math.floor(members.length / 2)).fill(`${round} finished`)),
  );

  await t.test("the standings are saved as the server wrote them", async () => {
    assert.equal(readFileSync(await download(desk, "Export CSV"), "utf8"), await club.print("standings", "--csv"));
  });

  await t.test("a member's games are saved as records", async () => {
    await press(desk, "Past games");
    await dialog(desk).getByRole("listitem").nth(games.length - 1).waitFor();
    await dialog(desk).getByLabel("A member’s name").fill("Amy");
    await press(desk, "Filter");
    await dialog(desk).getByRole("listitem").nth(2).waitFor({ state: "detached" });
    const replayed = execFileSync(NETDOT, ["replay", "--json", await download(desk, "Export records")], {
      encoding: "utf8",
    });
    const gist = ({ players, moves, winner }) => ({ players, moves, winner });
    const hers = games.filter((game) => game.players.includes("Amy"));
    assert.deepEqual(replayed.trim().split("\n").map(JSON.parse).map(gist), hers.map(gist));
    await press(desk, "Close");
  });

  await t.test("a game of an earlier round is stepped through", async () => {
    const { moves } = games.at(-1);
    async function assertAt(move) {
      const caption = move ? `Move ${move} of ${moves.length}: ${moves[move - 1]}` : "Before the first move";
      await dialog(desk).getByText(caption).waitFor();
      assert.equal(await dialog(desk).locator('.line:is([data-cell="1"], [data-cell="2"])').count(), move);
    }
    await press(desk, "Round 1");
    await heading(desk, "Round 1 of 2");
    await press(desk, "Review: Board 1");
    await assertAt(moves.length);
    await desk.keyboard.press("ArrowLeft");
    await assertAt(moves.length - 1);
    await press(desk, "Start");
    await assertAt(0);
    await press(desk, "Forward");
    await desk.keyboard.press("ArrowRight");
    await assertAt(2);
    await dialog(desk).getByRole("slider").fill("9");
    await assertAt(9);
  });
});

test("results from real boards are entered and corrected, and an earlier table can be seen", async (t) => {
  const club = await startClub(t);
  for (const name of ["Amy", "Ben", "Cara", "Dev", "Eli"]) await club.print("add", name);
  const desk = await openDesk(t, browser, club);
  const pointsInRoundOne = async () => (await club.rows("pairings", "--round", "1")).map((board) => board.points);
  await startTournament(desk, { System: "round-robin", Game: "othello", Players: "everyone" });
  const [first, second, { bye }] = await club.rows("pairings");
  await sees(desk, new RegExp(`${bye}. has the bye`));

  await enterResult(desk, "Result: Board 1", new RegExp(`${first.players[1]}. wins`));
  await enterResult(desk, "Result: Board 2", new RegExp(`${second.players[1]}. did not come`));
  assert.deepEqual(await pointsInRoundOne(), [[0, 1], [1, 0], undefined]);
  await card(desk, "Tournament").locator(".seat", { hasText: second.players[1] }).getByText("No-show").waitFor();

  await press(desk, "Pair next round");
  await heading(desk, "Round 2 of 5");
  await press(desk, "Round 1");
  await enterResult(desk, "Correct: Board 1", "Draw");
  assert.deepEqual(await pointsInRoundOne(), [[0.5, 0.5], [1, 0], undefined]);
  assert.deepEqual(await standingsOn(desk, 3), await standingsOf(club));

  await press(desk, "End early");
  await agree(desk, "End early");
  const final = await standingsOf(club);
  await startTournament(desk, { Players: "everyone" });
  assert.notDeepEqual(await standingsOn(desk, 3), final);
  await desk.getByLabel("Standings of").selectOption("1");
  await card(desk, "Standings").getByRole("img", { name: "Round 1: ½" }).first().waitFor();
  assert.deepEqual(await standingsOn(desk, 3), final);
});
