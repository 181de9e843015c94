// The desk's members and settings, and who may use it.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { CLUB, LAPTOP, agree, card, dialog, openDesk, openProjector, startClub, startTournament } from "./club.js";
import { heading, launchBrowser, newDevice, open, press, run, sees } from "./support.js";

const browser = await launchBrowser();
after(() => browser.close());

const memberRow = (desk, name) =>
  card(desk, "Members")
    .getByRole("listitem")
    .filter({ has: desk.getByText(name, { exact: true }) });

async function pressFor(desk, name, label) {
  const row = memberRow(desk, name);
  if (!(await row.locator("[open]").count())) await row.locator("summary").click();
  await press(row, label);
}

async function addMember(desk, name) {
  await press(desk, "Add");
  await dialog(desk).getByLabel("Name").fill(name);
  await agree(desk, "Add");
}

test("the desk", async (t) => {
  const club = await startClub(t);
  const desk = await openDesk(t, browser, club);
  const stored = async (name) => (await club.rows("members")).find((member) => member.name === name);

  await t.test("adds, finds, mutes and renames members, and shows a refusal", async () => {
    for (const name of ["Amy", "Ben", "Zoë"]) await addMember(desk, name);
    await desk.getByLabel("Search").fill("zoe");
    assert.deepEqual(await card(desk, "Members").locator("bdi").allTextContents(), ["Zoë"]);
    await desk.getByLabel("Search").clear();

    await pressFor(desk, "Ben", "Mute");
    await memberRow(desk, "Ben").getByText("Muted").waitFor();
    assert.equal((await stored("Ben")).muted, true);
    await desk.keyboard.press("Enter");
    await memberRow(desk, "Ben").getByText("Muted").waitFor({ state: "detached" });
    assert.equal((await stored("Ben")).muted, false);

    await pressFor(desk, "Ben", "Rename");
    await dialog(desk).getByLabel("Name", { exact: true }).fill("AMY");
    await desk.keyboard.press("Enter");
    await dialog(desk).getByRole("alert").getByText(/amy/i).waitFor();
    await dialog(desk).getByLabel("Name", { exact: true }).fill("Bo");
    await agree(desk, "Rename");
    assert.deepEqual(await card(desk, "Members").locator("bdi").allTextContents(), ["Amy", "Bo", "Zoë"]);
  });

  await t.test("withdraws a player, and enters one late", async () => {
    await startTournament(desk, { System: "round-robin", Players: "everyone" });
    await addMember(desk, "Dev");
    await pressFor(desk, "Dev", "Enter late");
    await card(desk, "Standings").getByText("Dev").waitFor();
    await pressFor(desk, "Amy", "Withdraw");
    await card(desk, "Standings").getByText("Withdrawn").waitFor();
    assert.deepEqual([(await stored("Dev")).entered, (await stored("Amy")).entered], [true, false]);
  });

  await t.test("removes and erases only after asking", async () => {
    await pressFor(desk, "Zoë", "Remove");
    await desk.keyboard.press("Enter");
    assert.equal((await stored("Zoë")).removed, false);
    await pressFor(desk, "Zoë", "Remove");
    await agree(desk, "Remove");
    assert.equal((await stored("Zoë")).removed, true);
    await pressFor(desk, "Zoë", "Erase");
    await agree(desk, "Erase");
    assert.equal(await stored("Zoë"), undefined);
    assert.equal(await desk.getByText("Zoë").count(), 0);
  });

  await t.test("changes the settings and the invite", async () => {
    await desk.getByLabel("Members can chat").uncheck();
    await desk.getByLabel("Let new members join").uncheck();
    await press(desk, "New invite");
    await agree(desk, "New invite");
    const [{ chat, joining, invite, qr }] = await club.rows("status");
    const shown = await desk.getByRole("textbox", { name: "Invite link" }).inputValue();
    assert.deepEqual([chat, joining, shown], [false, false, invite]);
    assert.notEqual(invite, club.invite);
    await press(desk, "Show large");
    const squares = (await dialog(desk).locator("path").getAttribute("d")).match(/M/g);
    assert.equal(squares.length, qr.match(/1/g).length);
    await press(desk, "Close");
  });

  await t.test("gives a code that signs a device in, and leaves typing alone meanwhile", async () => {
    await pressFor(desk, "Dev", "Lost device");
    await agree(desk, "Make a code");
    const link = await dialog(desk).getByRole("textbox").inputValue();
    await press(desk, "Close");
    const field = card(desk, "Announcement").getByRole("textbox");
    await field.pressSequentially("Tea at");
    run(t, ["lobby", link, "--bot", "1"]);
    await memberRow(desk, "Dev").getByRole("img", { name: "online" }).waitFor();
    await desk.keyboard.type(" four\n");
    await card(desk, "Announcement").getByText("Tea at four").waitFor();
    assert.equal((await club.rows("status"))[0].announcement, "Tea at four");
    await press(desk, "Take down");
    await card(desk, "Announcement").getByText("Tea at four").waitFor({ state: "detached" });
  });
});

test("hostile names stay text on both pages", async (t) => {
  const names = ["<img src=x onerror=alert(1)>", '"><marquee>Ben'];
  const announcement = "<marquee>Hello</marquee>";
  const club = await startClub(t);
  for (const name of names) await club.print("add", name);
  await club.print("announce", announcement);
  await club.print("tournament", "swiss", "--everyone");
  const desk = await openDesk(t, browser, club);
  const projector = await openProjector(t, browser, club);
  async function assertText(page, places) {
    for (const place of places) for (const name of names) await place.getByText(name).first().waitFor();
    assert.equal(await page.locator("img, marquee").count(), 0);
  }

  await Promise.all([sees(desk, announcement), sees(projector, announcement)]);
  await assertText(projector, [card(projector, "Standings"), projector.getByLabel("Games in play")]);
  await press(desk, "Result: Board 1");
  await assertText(desk, [...["Members", "Tournament", "Standings"].map((name) => card(desk, name)), dialog(desk)]);
  await dialog(desk).getByLabel("Draw").check();
  await agree(desk, "Save result");
  await press(desk, "Past games");
  await assertText(desk, [dialog(desk)]);
  await dialog(desk).getByRole("button", { name: "Review" }).click();
  await assertText(desk, [desk.locator(".review")]);
});

test("only the desk's secret works the desk, and no page shows it", async (t) => {
  const club = await startClub(t);
  const [address, secret] = club.desk.split("#");
  const desk = await openDesk(t, browser, club);
  await desk.reload();
  await heading(desk, CLUB);
  assert.equal(desk.url(), address);
  assert.ok(!(await desk.content()).includes(secret));

  const opened = desk.context().waitForEvent("page");
  await desk.getByRole("link", { name: "Open projector" }).click();
  const projector = await opened;
  await desk.close();
  await heading(projector, CLUB);
  const [lesser, ...others] = await projector.evaluate(() => Object.values(sessionStorage));
  assert.deepEqual([new URL(projector.url()).hash, others], ["", []]);
  assert.notEqual(lesser, secret);
  assert.ok(!(await projector.content()).includes(lesser));

  const projectorAddress = projector.url();
  const stranger = projector.context();
  await projector.close();

  for (const [link, sentence] of [
    [`${address}#${lesser}`, "secret is not the desk’s"],
    [address, "secret is missing"],
    [`${projectorAddress}#${"0".repeat(32)}`, "secret is wrong"],
  ]) {
    const page = await open(stranger, link);
    await sees(page, sentence);
    assert.equal(await page.getByRole("button").count(), 0);
    await page.close();
  }

  // The browser is told that the server has another name, and nothing leaves this machine.
  const elsewhere = "http://club.invalid";
  await stranger.routeWebSocket(/club\.invalid/, () => {});
  await stranger.route(`${elsewhere}/**`, async (route) => {
    const url = route.request().url().replace(elsewhere, new URL(address).origin);
    await route.fulfill({ response: await route.fetch({ url }) });
  });
  await sees(await open(stranger, `${elsewhere}/desk#${secret}`), "Over plain HTTP");
});

test("an order whose answer is lost is reported, and not sent again", async (t) => {
  const club = await startClub(t);
  const device = await newDevice(t, browser, LAPTOP);
  let sent = 0;
  await device.routeWebSocket(/\/ws$/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((request) => {
      server.send(request);
      if (!request.includes('"do":"chat"')) return;
      sent++;
      server.onMessage(() => socket.close());
    });
  });
  const desk = await open(device, club.desk);
  await desk.getByLabel("Members can chat").click();
  await dialog(desk).getByText("was not sent again").waitFor();
  await press(desk, "Close");
  await desk.getByRole("switch", { name: "Members can chat", checked: false }).waitFor();
  await addMember(desk, "Amy");
  assert.equal(sent, 1);
});
