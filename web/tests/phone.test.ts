import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  awaitTurn,
  expectAccessible,
  movesPlayed,
  PHONE,
  playOut,
  press,
  screenshot,
  spot,
  startGame,
  typeMove,
  url,
  visit,
} from "./harness";
import { pendingMove, playPending } from "./playing";

const SMALL = { ...PHONE, viewport: { width: 360, height: 640 } };

/** The page is no wider than the screen, says nothing of a mouse, and has nothing over a board. */
async function expectFit(page: Page): Promise<void> {
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(SMALL.viewport.width);
  expect(await page.locator("main").innerText()).not.toMatch(/click|mouse|pointer|wheel|hover/i);
  const covering = await page.evaluate(() => {
    const boards = [...document.querySelectorAll(".pane .surface")].map((board) =>
      board.getBoundingClientRect(),
    );
    return [...document.querySelectorAll(".pane :is(p, button, select)")].flatMap((part) => {
      const { top, bottom } = part.getBoundingClientRect();
      return boards.some((board) => top < board.bottom && bottom > board.top && bottom > top)
        ? part.outerHTML
        : [];
    });
  });
  expect(covering).toEqual([]);
}

async function expectInSight(control: Locator): Promise<void> {
  const { y, height } = await control.boundingBox();
  expect(y).toBeGreaterThanOrEqual(0);
  expect(y + height).toBeLessThanOrEqual(SMALL.viewport.height);
}

let spots = 0;

/** Taps until the pending move is a legal one. A tap never plays. */
async function tapAndPlay(page: Page): Promise<void> {
  const count = await movesPlayed(page);
  const tap = async () => {
    const answered = page.waitForResponse("**/api/aim");
    await page.touchscreen.tap(...(await spot(page, spots++)));
    return (await (await answered).json()).effect;
  };
  while (!(await tap()));
  await page.locator(".under .effect").waitFor();
  expect(await movesPlayed(page)).toBe(count);
  await expectInSight(page.getByRole("button", { name: "Play", exact: true }));
  await playPending(page);
}

test.each(["Regions", "Voronoi", "Give and take"])("%s is played to its end at 360 pixels", async (title) => {
  const page = await visit("/", SMALL);
  await page.getByRole("region", { name: title }).getByRole("button", { name: "Play the computer" }).tap();
  await awaitTurn(page);
  await expectFit(page);
  await screenshot(page, `phone-${title}`);
  await playOut(page, () => tapAndPlay(page));
  await expectInSight(page.locator(".outcome"));
  await expectFit(page);
  await screenshot(page, `phone-${title}-end`);
});

test("a finger draws a boundary, which waits for Play", async () => {
  const page = await visit("/", SMALL);
  await startGame(page, { game: "regions" }, []);
  await awaitTurn(page);
  await page.getByRole("button", { name: "Boundary" }).tap();
  const device = await page.context().newCDPSession(page);
  for (const [index, type] of (["touchStart", "touchMove", "touchEnd"] as const).entries()) {
    const [x, y] = await spot(page, index);
    await device.send("Input.dispatchTouchEvent", { type, touchPoints: index < 2 ? [{ x, y }] : [] });
  }
  expect(await pendingMove(page)).toMatch(/^boundary/);
  await playPending(page);
});

test("a 4-D game is played to its end at 360 pixels, by what each move should do", async () => {
  const page = await visit("/", SMALL);
  await startGame(page, { game: "regions", dimension: 4, moves_each: 5, opening: 4 }, ["human", "engine:1"]);
  await playOut(page, async (turn) => {
    await page.locator(".intents .region:enabled, .intents button:enabled:text('An empty one')").last().tap();
    await page.locator(".under .effect").waitFor();
    await expectInSight(page.getByRole("button", { name: "Play", exact: true }));
    if (turn === 1) {
      await expectFit(page);
      await expectAccessible(page);
      await screenshot(page, "phone-four");
    }
    await playPending(page);
  });
});

test("an invitation and a request to take back are in sight without scrolling", async () => {
  const host = await visit("/", SMALL);
  await startGame(host, { game: "regions" }, ["human", "invite"]);
  await awaitTurn(host);
  await expectInSight(host.getByRole("button", { name: "Copy" }));
  const guest = await visit(await host.getByLabel("Send this link").inputValue(), SMALL);
  await expectInSight(guest.getByRole("button", { name: "Take a seat" }));
  await press(guest, "Take a seat");
  await typeMove(host, "point 0 0");
  await press(host, "Ask to undo");
  await expectInSight(guest.getByRole("button", { name: "Allow" }));
  await screenshot(guest, "phone-takeback");
  await guest.evaluate(() => scrollTo(0, 200));
  await expectInSight(guest.getByRole("button", { name: "Allow" }));
});

test("every other page fits, speaks of touch, and has nothing serious for axe-core", async () => {
  const page = await visit("/", SMALL);
  const check = async () => {
    await page.locator("h1").waitFor();
    await expectAccessible(page);
    await expectFit(page);
  };
  for (const path of ["", "new/voronoi", "learn/regions/1", "learn/voronoi/1", "learn/give_take/4"]) {
    await page.goto(`${url}/${path}`);
    await check();
  }
  for (const name of ["A game of Regions", "Lines and pebbles"]) {
    await page.goto(`${url}/analysis`);
    await page.getByRole("link", { name }).tap();
    await page.locator(".surface[aria-busy=false]").waitFor();
    await check();
  }
});
