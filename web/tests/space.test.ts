import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  awaitTurn,
  downloaded,
  drag,
  expectAccessible,
  movedPast,
  partita,
  playOut,
  press,
  screenshot,
  spot,
  startGame,
  typeMove,
  visit,
} from "./harness";
import { pendingMove, playPending } from "./playing";

let spots = 0;
const position = async (page: Page) => partita("replay", await downloaded(page, "Download")).position;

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

test("a 4-D game opens with no error, and is finished by intent and in the slices", async () => {
  const page = await visit("/");
  await startGame(page, { game: "regions", dimension: 4, moves_each: 6 }, []);
  // The middle of these points, which the slices go through, is no legal move.
  for (const move of ["point 0 0 0 0", "point 2 2 2 2"]) await typeMove(page, move);
  await page.reload();
  await page.locator(".surface.aiming").nth(1).waitFor();
  await page.waitForLoadState("networkidle");
  expect(await page.getByRole("alert").count()).toBe(0);
  const dials = page.locator(".dials code");
  const effect = (words: string) => page.locator(".under .effect", { hasText: words }).waitFor();
  const turns = [
    async () => {
      await press(page, "Part 1 from 2");
      await effect("Parts point 1 from point 2: Blue gains 1 region and Orange gains 1 region.");
      await screenshot(page, "four");
      await expectAccessible(page);
    },
    async () => {
      await press(page, "Enter the region of 1");
      await effect("Joins point 1: Blue loses 1 region.");
      // The slices go through the move.
      const at = (await pendingMove(page)).split(" ").slice(1);
      await expect.poll(() => dials.allInnerTexts()).toEqual(at);
    },
    async () => {
      for (const name of ["Point 3 on either", "Point 1 on either", "Point 1 A"])
        await page.getByRole("button", { name }).click();
      await effect("Parts point 3 from point 1");
    },
    async () => {
      await press(page, "An empty one");
      await effect("Enters an empty region: Orange gains 1 region.");
    },
    async () => {
      await page.getByRole("slider", { name: "w" }).fill("0.5");
      await page.locator(".under .effect").waitFor();
    },
  ];
  const pointInBothSlices = async () => {
    for (const pane of [0, 1]) {
      const before = await dials.nth(2 * pane).innerText();
      await page.mouse.click(...(await spot(page, spots++, pane)));
      await expect.poll(() => dials.nth(2 * pane).innerText(), { timeout: 30_000 }).not.toBe(before);
    }
  };
  await playOut(page, async (turn) => {
    await page.locator(".surface.aiming").nth(1).waitFor();
    await (turns[turn] ?? pointInBothSlices)();
    await playPending(page);
  });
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
