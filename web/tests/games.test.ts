import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  awaitTurn,
  downloaded,
  drag,
  movedPast,
  movesPlayed,
  partita,
  playOut,
  ROOT,
  screenshot,
  spot,
  startGame,
  typeMove,
  visit,
} from "./harness";

let spots = 0;

/** Moves the mouse over the board until the preview offers a legal move, and clicks there. */
async function pointAndClick(page: Page): Promise<void> {
  do await page.mouse.move(...(await spot(page, spots++)));
  while (
    !(await page
      .locator(".under .effect")
      .waitFor({ timeout: 1500 })
      .then(
        () => true,
        () => false,
      ))
  );
  await page.mouse.down();
  await page.mouse.up();
}

const dragBoundary = async (page: Page) => drag(page, await spot(page, spots++), await spot(page, spots++));

test.each(["Regions", "Voronoi", "Give and take"])(
  "%s is played by pointer against the computer",
  async (title) => {
    const page = await visit("/");
    await page
      .getByRole("region", { name: title })
      .getByRole("button", { name: "Play the computer" })
      .click();
    await playOut(page, async (turn) => {
      if (turn === 1) {
        const moves = await page.locator(".moves").innerText();
        await page.reload();
        await awaitTurn(page);
        expect(await page.locator(".moves").innerText()).toBe(moves);
        await screenshot(page, `${title}-early`);
      }
      await (title === "Regions" && turn % 3 === 2 ? dragBoundary(page) : pointAndClick(page));
    });
    await screenshot(page, `${title}-end`);
    const state = partita("replay", await downloaded(page, "Download"));
    expect(state.over).toBe(true);
    const shown = await page.locator(".score b").allInnerTexts();
    expect(shown.map(Number)).toEqual(state.scores.map((score: number) => expect.closeTo(score, 3)));
  },
);

test("an illegal move shows its reason and changes nothing, and a move can be undone", async () => {
  const page = await visit("/");
  await startGame(page, { game: "regions" }, []);
  await typeMove(page, "point 0 0");
  await typeMove(page, "point 1 1");
  await page.getByLabel("Type a move").fill("point 1/3 1/3");
  await page.locator(".under .problem", { hasText: "one line" }).waitFor();
  await screenshot(page, "illegal");
  await page.getByLabel("Type a move").press("Enter");
  expect(await movesPlayed(page)).toBe(2);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => movesPlayed(page)).toBe(1);
});

test("a record is uploaded, and listed among my games", async () => {
  const page = await visit("/");
  await page.getByLabel("Open a record").setInputFiles(`${ROOT}/web/package.json`);
  await page.getByRole("alert").filter({ hasText: "not a record" }).waitFor();
  await page.getByLabel("Open a record").setInputFiles(`${ROOT}/examples/voronoi.json`);
  await page.locator(".moves li").first().waitFor();
  expect(await movesPlayed(page)).toBe(partita("replay", "examples/voronoi.json").played);
  await page.getByRole("link", { name: "partita" }).click();
  await expect.poll(() => page.locator(".game-list li").count()).toBe(1);
});

test("a game is started and finished by keyboard alone, and announced", async () => {
  const page = await visit("/");
  const tabTo = async (selector: string) => {
    await page.locator(selector).first().waitFor();
    for (let tabs = 0; !(await page.locator(`${selector}:focus`).count()); tabs++) {
      expect(tabs).toBeLessThan(40);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo("[aria-label=Regions] .primary");
  await page.keyboard.press("Enter");
  await tabTo(".surface");
  await playOut(page, async (turn) => {
    const keys = turn % 2 ? ["Space", "ArrowUp", "Shift+ArrowLeft"] : ["Shift+ArrowRight", "Shift+ArrowDown"];
    for (const key of [...keys, "Enter"]) await page.keyboard.press(key);
  });
  expect(await page.locator(".panel [aria-live]").textContent()).toMatch(/played .*(wins|draw)/);
  expect(await page.locator(".moves li", { hasText: "boundary" }).count()).toBeGreaterThan(2);
});

test("a point is placed thirty orders of magnitude down", async () => {
  const page = await visit("/");
  await startGame(page, { game: "regions" }, []);
  await typeMove(page, "point 1/3 1/7");
  await page.getByRole("button", { name: "Show everything" }).click();
  await page.locator(".surface").focus();
  for (let halvings = 0; halvings < 110; halvings++) await page.keyboard.press("+");
  await pointAndClick(page);
  expect(await movedPast(page, 1)).toBe(true);
  expect(await page.locator(".moves .text").nth(1).textContent()).toMatch(/\d{30}|e-3\d/);
});
