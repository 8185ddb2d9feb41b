import { expect, test } from "vitest";
import {
  downloaded,
  expectAccessible,
  killServer,
  movedPast,
  PHONE,
  press,
  screenshot,
  startGame,
  startServer,
  typeMove,
  url,
  visit,
} from "./harness";

test("two play a clocked game by link while a third watches, through a kill of the server", async () => {
  const host = await visit("/new/voronoi");
  await host.getByLabel("Your name").fill("<b>Host</b>");
  await host.getByLabel("Minutes each").fill("10");
  await host.getByLabel("Seconds added a move").fill("2");
  await screenshot(host, "setup");
  await host.getByRole("button", { name: "Start the game" }).click();
  const link = await host.getByLabel("Send this link").inputValue();
  const guest = await visit(link, { colorScheme: "dark" });
  await guest.getByLabel("Your name").fill("Guest");
  await guest.getByRole("button", { name: "Take a seat" }).click();
  const watcher = await visit(host.url());
  const everyone = [host, guest, watcher];
  await watcher.getByText("You are watching").waitFor();
  expect(await watcher.locator(".seat .name").first().innerText()).toContain("<b>Host</b>");

  for (const move of ["0.25 0.25", "0.75 0.25", "0.25 0.75"]) await typeMove(host, `point ${move}`);
  await killServer();
  for (const page of everyone) await page.getByText("Reconnecting").waitFor();
  // A move made while the server is down is sent when it is back.
  await Promise.all([typeMove(host, "point 0.75 0.75"), startServer()]);
  await typeMove(guest, "point 0.5 0.25");
  await guest.getByRole("button", { name: "Ask to undo" }).click();
  expect(await host.getByRole("alert").innerText()).toMatch(/undo this move:\s+5\. +Guest: point 0\.5 0\.25/);
  await expectAccessible(host);
  await host.getByRole("button", { name: "Allow" }).click();
  await guest.locator(".moves li").nth(4).waitFor({ state: "detached" });
  for (const move of ["0.5 0.25", "0.25 0.751", "0.751 0.75"]) await typeMove(guest, `point ${move}`);
  await screenshot(guest, "online-dark");
  await typeMove(guest, "point 0.249 0.25");

  for (const page of everyone) expect(await page.locator(".status.over").innerText()).toBe("Guest wins.");
  expect(await movedPast(watcher, 7)).toBe(true);
  for (const clock of await watcher.getByRole("timer").allInnerTexts()) expect(clock).toMatch(/^(8|9|10):/);
  await press(host, "Offer a rematch");
  await press(guest, "Decline");
  await host.getByText("Guest declined the rematch.").waitFor();
  await press(guest, "Offer a rematch");
  await host.getByText("Guest offers a rematch.").waitFor();
  await expectAccessible(host);
  await press(host, "Accept");
  await guest.getByText("Your move.").first().waitFor();
});

test("a resignation among three is warned of, outlasts no double click, and ends undo and the invitation", async () => {
  const host = await visit("/", PHONE);
  await startGame(host, { game: "regions", players: 3 }, ["human", "invite", "random"]);
  const link = await host.getByLabel("Send this link").inputValue();
  await typeMove(host, "point 0 0");
  // The worst double click: its second half falls on the button that its first half brought up.
  const wasAsleep = await host
    .getByRole("button", { name: "Resign" })
    .evaluate(async (button: HTMLElement) => {
      button.click();
      await Promise.resolve();
      const confirm = document.querySelector<HTMLButtonElement>("dialog .danger");
      confirm?.click();
      return confirm?.disabled;
    });
  expect(wasAsleep).toBe(true);
  expect(await host.getByRole("dialog").innerText()).toContain("This ends the game for all 3 players");
  await host.locator("dialog .danger:enabled").waitFor();
  await expectAccessible(host);
  await screenshot(host, "resign-phone");
  expect(await host.locator(".status.over").count()).toBe(0);
  await press(host, "Yes, resign");
  await host.locator(".status.over").waitFor();
  expect(await host.getByRole("button", { name: "Undo" }).count()).toBe(0);
  const guest = await visit(link);
  await guest.getByText("This game is over, so the invitation has lapsed.").waitFor();
  await expectAccessible(guest);
  expect(await guest.getByRole("button", { name: "Take a seat" }).count()).toBe(0);
});

test("each limit on time has a named face, and after a restart they wait for the player to move", async () => {
  const host = await visit("/");
  await host.getByRole("navigation").waitFor();
  const rules = { game: "regions", seconds: 7200, move_seconds: 1200 };
  const record = JSON.stringify({ partita: 1, rules, clock: { seconds: 3600 } });
  const data = { record, seats: ["human", "invite"], name: "Ada" };
  const game = `${url}/game/${(await (await host.request.post(`${url}/api/games`, { data })).json()).id}`;
  await host.goto(game);
  const guest = await visit(await host.getByLabel("Send this link").inputValue());
  await press(guest, "Take a seat");
  await guest.getByText("Let others watch").waitFor();
  // The checks below need the page to have finished loading, which a killed server can prevent.
  await guest.waitForLoadState("networkidle");
  await host.goto("about:blank");
  await killServer();
  await startServer();
  await guest.getByText("The clocks wait for Ada to come back.").waitFor();
  const face = (name: string) => guest.getByRole("timer", { name }).innerText();
  expect(await Promise.all(["Clock of Ada", "This move", "Whole game"].map(face))).toEqual([
    "60:00",
    "20:00",
    "120:00",
  ]);
  expect(await face("They start anyway in")).toMatch(/^[012]:/);
  await expectAccessible(guest);
  await screenshot(guest, "clocks");
  await host.goto(game);
  await guest.getByText("The clocks wait").waitFor({ state: "detached" });
  await guest.getByRole("timer", { name: "This move" }).filter({ hasText: "19:" }).waitFor();
});

test("a downloaded game goes on against its computer", async () => {
  const page = await visit("/");
  await startGame(page, { game: "regions" }, ["human", "random"]);
  const file = await downloaded(page, "Download");
  await page.goto(url);
  await page.getByLabel("Open a record").setInputFiles(file);
  await typeMove(page, "point 0 0");
  expect(await movedPast(page, 1)).toBe(true);
});
