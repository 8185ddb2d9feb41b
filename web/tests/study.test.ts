import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  downloaded,
  drag,
  expectAccessible,
  movesPlayed,
  partita,
  press,
  ROOT,
  screenshot,
  spot,
  typeMove,
  url,
  visit,
} from "./harness";

const caption = (page: Page, words: string) => page.locator(".caption", { hasText: words }).waitFor();

test("a record is stepped through, weighed, branched, linked and exported", async () => {
  const page = await visit("/analysis");
  await page.getByLabel("Open a record").setInputFiles(`${ROOT}/examples/voronoi.json`);
  await press(page, "Last position");
  await page.keyboard.press("ArrowLeft");
  await page.locator(".moves .problem").first().waitFor();
  await press(page, "Heat map");
  await caption(page, "One more point gains");
  await screenshot(page, "analysis");
  await page.locator(".opinion button").first().click();
  await page.getByLabel("Line").waitFor();
  const branch = partita("replay", await downloaded(page, "Record"));
  const [original] = partita("replay", "examples/voronoi.json").scores;
  expect(branch.played).toBe(11);
  expect(branch.scores[0]).not.toBe(original);
  expect(readFileSync(await downloaded(page, "SVG"), "utf8")).toContain("<svg");
  expect(readFileSync(await downloaded(page, "PNG"), "latin1")).toContain("PNG");
  const other = await visit(await page.getByLabel("Link to this position").inputValue());
  await other.locator(".moves li").first().waitFor();
  expect(await other.locator(".moves .text").allInnerTexts()).toEqual(
    await page.locator(".moves .text").allInnerTexts(),
  );
  await other.close();
  await page.getByLabel("Line").selectOption("The game");
  expect(await movesPlayed(page)).toBe(11);
  await page.goto(`${url}/analysis#record=%7B`);
  await page.getByRole("alert").filter({ hasText: "cannot be opened" }).waitFor();
});

test("the editor shows who wins as lines, pebbles and boards change", async () => {
  const page = await visit("/analysis");
  await page.getByRole("link", { name: "Lines and pebbles" }).click();
  await caption(page, "Alice wins");
  await press(page, "Lines");
  await drag(page, await spot(page, 1), await spot(page, 2));
  await page.getByText("There are 29").waitFor();
  await press(page, "Pebbles");
  const box = await page.locator(".surface").boundingBox();
  await page.mouse.click(box.x + 30, box.y + box.height - 60, { button: "right" });
  await caption(page, "Bob wins");
  await screenshot(page, "editor-pebbles");
  await expectAccessible(page);

  await page.getByRole("link", { name: "Analyse" }).first().click();
  await page.getByRole("link", { name: "A Voronoi board" }).click();
  await caption(page, "Barney wins");
  await press(page, "Holes");
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await drag(page, [x - 60, y + 40], [x + 60, y + 140]);
  await press(page, "Corners");
  await page.mouse.click(x, box.y + 20);
  const board = async () => partita("replay", await downloaded(page, "Record")).position.board;
  await expect.poll(async () => (await board()).polygon?.length, { timeout: 30_000 }).toBe(5);
  expect((await board()).holes).toHaveLength(1);
  await screenshot(page, "editor-board");
});

/** Moves that solve the steps in which the engine's own move is not what is asked for. */
const SCRIPTS: Record<string, string[]> = {
  "Hold a region": ["point 0 0"],
  "Spoil one": ["point -1 1"],
  Cut: ["boundary 0.01 1 0.02"],
  "How many regions?": ["boundary 1 0 0", "boundary 0 1 0", "boundary 1 1 1", "boundary 1 -3 7"],
  "One dimension up": ["boundary 1 0 0 0", "boundary 0 1 0 0", "boundary 0 0 1 0", "boundary 1 2 3 1"],
};

test.each(["regions", "voronoi", "give_take"])(
  "every step of %s can be done, and then a puzzle",
  async (game) => {
    const page = await visit(`/learn/${game}`);
    for (let title = ""; title !== "Puzzle 1"; ) {
      await page
        .locator(".lesson h1")
        .filter({ hasNotText: title || "none" })
        .waitFor();
      title = await page.locator(".lesson h1").innerText();
      if (title === "Drag the aspect") {
        await caption(page, "Wilma wins");
        await page.getByRole("slider").fill("0.8");
        await caption(page, "Barney wins");
        await screenshot(page, "lesson-aspect");
        await press(page, "Play Barney here");
      }
      if (title === "Take one pebble away") {
        await caption(page, "Alice wins");
        await page.mouse.click(...(await spot(page, 0)));
        await caption(page, "Bob wins");
      }
      for (const move of SCRIPTS[title] ?? []) await typeMove(page, move);
      if (!SCRIPTS[title]) await press(page, "Watch");
      const outcome = page.locator(".done, .missed");
      expect(`${title}: ${await outcome.getAttribute("class")}`).toContain("done");
      if (title === "Puzzle 1") {
        await screenshot(page, `puzzle-${game}`);
        await expectAccessible(page);
      } else await page.locator(".lesson a.primary").click();
    }
  },
);
