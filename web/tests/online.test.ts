import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { downloaded, killServer, movedPast, screenshot, startServer, typeMove, visit } from "./harness";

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
  await host.getByRole("button", { name: "Allow" }).click();
  await guest.locator(".moves li").nth(4).waitFor({ state: "detached" });
  for (const move of ["0.5 0.25", "0.25 0.751", "0.751 0.75"]) await typeMove(guest, `point ${move}`);
  await screenshot(guest, "online-dark");
  await typeMove(guest, "point 0.249 0.25");

  for (const page of everyone) expect(await page.locator(".status.over").innerText()).toBe("Guest wins.");
  expect(await movedPast(watcher, 7)).toBe(true);
  for (const clock of await watcher.getByRole("timer").allInnerTexts()) expect(clock).toMatch(/^(8|9|10):/);
  await host.getByRole("button", { name: "Rematch" }).click();
  await guest.getByRole("button", { name: "Join the rematch" }).click();
  await guest.getByText("Your move.").first().waitFor();
});

test("a room pairs six players, and its owner sees every board and the results", async () => {
  const owner = await visit("/new/regions");
  await owner.getByRole("button", { name: "Open a room" }).click();
  const link = await owner.getByLabel("Give this link").inputValue();
  const players = [];
  for (let number = 1; number <= 6; number++) {
    const page = await visit(link);
    await page.getByLabel("Your name").fill(`Player ${number}`);
    await page.getByRole("button", { name: "Join" }).click();
    players.push(page);
  }
  for (const page of players) await page.waitForURL(/\/game\//);
  expect(new Set(players.map((page) => page.url())).size).toBe(3);
  await players[0].getByRole("button", { name: "Resign" }).click();
  await players[0].getByRole("button", { name: "Really resign" }).click();
  await owner.getByText("Player 1 resigned").waitFor();
  expect(await owner.locator(".game-list li").count()).toBe(3);
  await screenshot(owner, "room");
  const results = readFileSync(await downloaded(owner, "Download the results"), "utf8");
  expect(results.trim().split("\n")).toHaveLength(7);
  expect(results).toMatch(/Player 1,[^,]+,loss/);
});
