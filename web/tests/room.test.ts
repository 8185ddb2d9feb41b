import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { FIRST_MOVE, join, openRoom, registered } from "./classroom";
import {
  downloaded,
  expectAccessible,
  killServer,
  PHONE,
  press,
  resign,
  screenshot,
  startServer,
  typeMove,
  visit,
} from "./harness";

const NARROW = { ...PHONE, viewport: { width: 360, height: 740 } };

/** A screen that is new to the lesson: it is accessible, and it fits. */
async function inspect(page: Page, name: string): Promise<void> {
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize()?.width);
  await screenshot(page, `room-${name}`);
}

test("a lesson, in which pupils leave, reload and tap twice, and the teacher uses every control", async () => {
  const teacher = await visit("/new/regions", NARROW);
  const link = await openRoom(teacher, "<i>7b</i>");
  expect(await teacher.getByRole("heading", { level: 1 }).innerText()).toBe("<i>7b</i>");
  const projector = await teacher.context().newPage();
  await projector.setViewportSize({ width: 1440, height: 900 });
  await projector.goto(`${link}/standings`);

  const [ada, bo, cy] = [
    await visit(link, NARROW),
    await visit(link, NARROW),
    await visit(link, { colorScheme: "dark" }),
  ];
  await join(cy, "Cy");
  await registered(teacher, "Cy", "in the queue");
  await cy.goto("about:blank");
  await registered(teacher, "Cy", "away");
  await ada.getByLabel("Your name").fill("Ada");
  await ada.getByRole("button", { name: "Join" }).dblclick();
  await registered(teacher, "Ada", "in the queue");
  await ada.reload();
  await ada.getByText("Waiting for an opponent").waitFor();
  await inspect(ada, "queue");
  await join(bo, "<b>Rude</b>");
  await typeMove(ada, FIRST_MOVE);
  await press(teacher, "Rename <b>Rude</b>");
  await teacher.getByLabel("New name").fill("Ada");
  await teacher.keyboard.press("Enter");
  await teacher.getByRole("alert").getByText("Someone else in this room is called").waitFor();
  await inspect(teacher, "rename");
  await teacher.getByLabel("New name").fill("Bo");
  await teacher.keyboard.press("Enter");
  await bo.getByRole("link", { name: "Back to the room" }).click();
  await bo.getByText("Your games").waitFor();
  await inspect(bo, "lobby");
  // Ada is here, but this page is told that she has long been gone.
  await bo.routeWebSocket(/rooms/, (page) => {
    const gone = (text: string) => text.replace('"abandoned_by":null', '"abandoned_by":"Ada"');
    page.connectToServer().onMessage((message) => page.send(gone(String(message))));
  });
  await bo.reload();
  await bo.getByRole("link", { name: "Return to your game" }).click();
  await press(bo, "End it as their forfeit");
  await bo.getByText("Nobody has been away from your game for long enough").waitFor();
  await inspect(bo, "claim");
  await resign(bo);
  await ada.getByText("Bo resigned").first().waitFor();
  const standings = async () => (await projector.locator(".standings li").allTextContents()).join(", ");
  await expect.poll(standings, { timeout: 60_000 }).toBe("1 Ada 1–0–0 1, 2 Bo 0–0–1 0, 2 Cy 0–0–0 0");
  await inspect(projector, "standings");

  await teacher.getByRole("button", { name: "Pause pairing" }).dblclick();
  await projector.getByText("Pairing is paused").waitFor();
  await cy.goto(link);
  await press(ada, "Next opponent");
  await ada.getByText("The teacher has paused pairing").waitFor();
  await inspect(ada, "next");
  await killServer();
  await teacher.getByText("Reconnecting").waitFor();
  await startServer();
  await press(teacher, "Resume pairing");
  await typeMove(cy, FIRST_MOVE);
  await ada.getByText("Your move").first().waitFor();
  await press(teacher, "Void game 2");
  await teacher.locator("dialog .danger:enabled").waitFor();
  await inspect(teacher, "void");
  await press(teacher, "Yes, void it");
  await ada.getByText("the teacher cancelled the game").first().waitFor();
  await press(teacher, "Remove Cy");
  await press(teacher, "Yes, remove");
  await cy.getByText("The teacher has removed you").waitFor();
  await expectAccessible(cy);
  await expect.poll(standings, { timeout: 60_000 }).not.toContain("Cy");
  await inspect(teacher, "desk");
  await press(teacher, "Readmit Cy");
  await cy.getByRole("button", { name: "Next opponent" }).waitFor();

  const rows = readFileSync(await downloaded(teacher, "Download the results"), "utf8")
    .trim()
    .split("\n");
  // The scores and the moves depend on the deal.
  expect(rows.slice(1).map((row) => row.split(",").toSpliced(5, 1).toSpliced(3, 1).join())).toEqual([
    "1,0,Ada,win,resign,Bo",
    "1,1,Bo,loss,resign,Bo",
    "2,0,Cy,void,voided_by_owner,",
    "2,1,Ada,void,voided_by_owner,",
  ]);
});

test("a room that does not exist says so", async () => {
  const page = await visit("/room/nowhere");
  expect(await page.getByRole("heading", { name: "no such room" }).innerText()).toBe(
    "There is no such room on this server",
  );
});
