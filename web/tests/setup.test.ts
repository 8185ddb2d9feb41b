import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { downloaded, expectAccessible, press, screenshot, visit } from "./harness";

const started = async (page: Page) => JSON.parse(readFileSync(await downloaded(page, "Download"), "utf8"));
const field = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
const alert = (page: Page, words: string) =>
  page.getByRole("alert").filter({ hasText: words }).first().waitFor();

test("every kind of board is offered under every metric that the rules allow, with a preview", async () => {
  const page = await visit("/new/voronoi");
  const [board, metric] = ["Board", "Distance"].map((name) => page.getByRole("combobox", { name }));
  const told = (words: string) => page.locator(".preview", { hasText: words }).waitFor();
  const kinds = {
    Segment: "a segment",
    Circle: "a circle",
    "Box in space": "1 × 1 × 1 box",
    "Torus in space": "1 × 1 × 1 torus",
    "Polygon: lakes": "a polygon",
    Rectangle: "1 × 1 rectangle",
    Polygon: "a polygon of area 16.5",
  };
  for (const [title, words] of Object.entries(kinds)) {
    await board.selectOption(title);
    await told(words);
  }
  await metric.selectOption("Round obstacles");
  await told("round the obstacles");
  const picture = () => page.locator(".preview canvas").screenshot();
  await screenshot(page, "setup-polygon");
  const before = await picture();
  await board.selectOption("Torus");
  await alert(page, "“Round obstacles” metric needs a polygon");
  await expectAccessible(page);
  await metric.selectOption("Manhattan");
  await field(page, "Sides").fill("3 x 1/2");
  await told("3 × 0.5 torus");
  await expect.poll(async () => before.equals(await picture())).toBe(false);
  await press(page, "Start the game");
  expect((await started(page)).rules).toMatchObject({ board: { torus: ["3", "0.5"] }, metric: "manhattan" });
});

test("edits made before the server has answered are all played, with the handicap", async () => {
  const page = await visit("/new/regions");
  await field(page, "Handicap for Blue").waitFor();
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/api/rules", (asked) => released.then(() => asked.continue()));
  const edits = {
    "Handicap for Orange": "1/3",
    Players: "3",
    Dimensions: "3",
    "Moves each": "5",
    "Minutes each": "2.5",
  };
  for (const [name, text] of Object.entries(edits)) await field(page, name).fill(text);
  await press(page, "Start the game");
  release();
  const { rules, clock } = await started(page);
  expect(rules).toMatchObject({ players: 3, dimension: 3, moves_each: 5, handicap: ["0.5", "1/3", "0"] });
  expect(clock.seconds).toBe("150");
});

test("setup says, in its own labels, why it cannot start", async () => {
  const page = await visit("/new/regions");
  const refused = async (name: string, text: string, words: string) => {
    const before = await field(page, name).inputValue();
    await field(page, name).fill(text);
    await press(page, "Start the game");
    await page.locator("form .problem", { hasText: words }).waitFor();
    await field(page, name).fill(before);
    await expect.poll(() => page.getByRole("alert").count(), { timeout: 30_000 }).toBe(0);
  };
  await page.getByText("More rules").click();
  await refused("Seconds added a move", "5", "“Seconds added a move” needs “Minutes each” too.");
  await refused("Minutes each", "0", "“Minutes each” must be a number above 0.");
  await refused("Moves each", "2.5", "“Moves each” must be a whole number.");
  await refused("Least gap", "-1", "“Least gap” is -1, and cannot be negative");
  await refused("Seconds for the game", "60", "need “Seconds a move”");
});
