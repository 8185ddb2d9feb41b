import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  awaitTurn,
  downloaded,
  drag,
  expectAccessible,
  movedPast,
  movesPlayed,
  partita,
  playOut,
  press,
  screenshot,
  spot,
  startGame,
  typeMove,
  visit,
} from "./harness";

let spots = 0;
const position = async (page: Page) => partita("replay", await downloaded(page, "Download")).position;

/** Plays the move that an intent has proposed. */
async function playProposal(page: Page): Promise<void> {
  const count = await movesPlayed(page);
  await press(page, "Play");
  expect(await movedPast(page, count)).toBe(true);
}

test("a 3-D game is finished by pointer in a movable slice", async () => {
  const page = await visit("/");
  await startGame(page, { game: "regions", dimension: 3, moves_each: 6, opening: 4 }, ["human", "greedy"]);
  await page.locator("canvas.orbit").waitFor();
  await playOut(page, async (turn) => {
    await page
      .getByRole("slider", { name: turn % 2 ? "Tilt" : "Slice" })
      .click({ position: { x: 10 + 15 * turn, y: 10 } });
    await awaitTurn(page);
    if (turn % 2) await drag(page, await spot(page, spots++), await spot(page, spots++));
    else await page.mouse.click(...(await spot(page, spots++)));
  });
  const orbit = page.locator("canvas.orbit");
  const [before, box] = [await orbit.screenshot(), await orbit.boundingBox()];
  await drag(page, [box.x + 50, box.y + 50], [box.x + 70, box.y + 50]);
  expect(before.equals(await orbit.screenshot())).toBe(false);
  await screenshot(page, "space");
  await expectAccessible(page);
});

test("a 4-D game is finished by pointer, through the cursor and by intent", async () => {
  const page = await visit("/");
  await startGame(page, { game: "regions", dimension: 4, moves_each: 6, opening: 4 }, ["human", "greedy"]);
  await playOut(page, async (turn) => {
    if (turn === 2) {
      await page.locator(".node").first().click();
      return playProposal(page);
    }
    if (turn === 3) {
      for (const name of ["Point 1 on either", "Point 2 on either", "Point 2 A"])
        await page.getByRole("button", { name }).click();
      await press(page, "Separate A from B");
      await screenshot(page, "four");
      return playProposal(page);
    }
    const dials = page.locator(".dials code");
    for (const pane of [0, 1]) {
      await page.locator(".surface.aiming").nth(1).waitFor();
      const before = await dials.nth(2 * pane).innerText();
      await page.mouse.click(...(await spot(page, spots++, pane)));
      await expect.poll(() => dials.nth(2 * pane).innerText(), { timeout: 30_000 }).not.toBe(before);
    }
    await press(page, "Play at the cursor");
  });
  const { regions } = await position(page);
  expect(regions.some(({ points }) => points.includes(0) && points.includes(1))).toBe(false);
  await expectAccessible(page);
});

test.each([
  [
    "Sphere",
    2,
    ["point 0 0", "point 1 1", "boundary 1 0.3 0.4", "point -1 0.6", "boundary 0.2 1 0.3", "boundary 1 -1 1"],
  ],
  ["Circle", 1, ["point 0", "point 1", "boundary 1 0.4", "point -1", "boundary 1 -0.3", "boundary 1 2"]],
])("the %s view reaches towards infinity, and takes moves", async (mode, dimension, moves) => {
  const page = await visit("/");
  await startGame(page, { game: "regions", dimension }, []);
  for (const move of moves) await typeMove(page, move);
  await press(page, mode);
  await press(page, "Show everything");
  await awaitTurn(page);
  const box = await page.locator(".surface").boundingBox();
  await page.mouse.click(box.x + box.width / 2 + 20, box.y + 17);
  expect(await movedPast(page, moves.length)).toBe(true);
  const far = (await position(page)).points.at(-1).at.map(Number);
  expect(Math.hypot(...far)).toBeGreaterThan(8);
  await screenshot(page, mode);
});
