import { expect, test } from "vitest";
import {
  awaitTurn,
  expectAccessible,
  partita,
  press,
  screenshot,
  startGame,
  typeMove,
  url,
  visit,
} from "./harness";

test("the screen shows the handicap, the dealt moves and what is left, and the end says why", async () => {
  const page = await visit("/");
  const rules = { game: "voronoi", points: [1, 1], order: "alternate", handicap: [2, 0], opening: 1 };
  await startGame(page, rules, []);
  await page.getByText("Handicap: 2 is added to Wilma's score.").waitFor();
  expect(await page.locator(".goal").innerText()).toContain("counting the handicap");
  expect(await page.locator(".seat .sum").allInnerTexts()).toEqual(["1 land + 2 handicap", "0 land"]);
  expect(await page.locator(".seat").nth(1).innerText()).toContain("1 site left");
  expect(await page.locator(".outcome").innerText()).toBe("Site 2 of 2");
  await typeMove(page, "point 0.50001 0.50002");
  await page.locator(".outcome", { hasText: "+ 2 handicap), and Barney scores" }).waitFor();
  expect(await page.locator(".outcome").innerText()).toContain("The handicap decided it.");
  expect(await page.locator(".moves li").allInnerTexts()).toEqual([
    expect.stringContaining("dealt"),
    expect.not.stringContaining("dealt"),
  ]);
});

test("a newcomer to Voronoi takes the seat that the theorem favours, against the gentlest level", async () => {
  const page = await visit("/");
  await page
    .getByRole("region", { name: "Voronoi" })
    .getByRole("button", { name: "Play the computer" })
    .click();
  await awaitTurn(page);
  const { winner } = partita("voronoi", "winner", "--points", "4", "--box", "1,1");
  const seats = await page.locator(".seat .name").allInnerTexts();
  expect(seats.map((seat) => seat.toLowerCase())).toEqual(["wilma computer, beginner", `${winner} you`]);
});

test("a win over the computer offers its next level, which the home page then remembers", async () => {
  const page = await visit("/");
  const stepUp = page.getByRole("button", { name: "Step up a level: casual" });
  const rules = { game: "voronoi", points: [1, 1] };
  await startGame(page, rules, ["human", "engine:1"]);
  await typeMove(page, "point 0 0");
  await page.locator(".status.over", { hasText: "Barney wins" }).waitFor();
  expect(await stepUp.count()).toBe(0);
  await startGame(page, rules, ["human", "engine:1"]);
  await typeMove(page, "point 0.5 0.5");
  await stepUp.waitFor();
  await screenshot(page, "step-up");
  await expectAccessible(page);
  await press(page, "Step up a level: casual");
  await page.getByText("computer, casual").waitFor();
  expect(await page.locator(".seat").first().innerText()).toContain("1 site left");
  await page.goto(url);
  expect(await page.getByRole("region", { name: "Voronoi" }).getByRole("combobox").inputValue()).toBe(
    "engine:2",
  );
});
