import { expect, test } from "vitest";
import { awaitTurn, movedPast, movesPlayed, press, spot, startGame, typeMove, url, visit } from "./harness";
import { moveBox, pendingMove, playPending } from "./playing";

test("the pointer, the keys and the box edit one move, and that is the move played", async () => {
  const page = await visit("/");
  await startGame(page, { game: "voronoi" }, []);
  await awaitTurn(page);
  await moveBox(page).fill("point 0.1 0.1");
  await page.mouse.move(...(await spot(page, 1)));
  await page.locator(".under .effect").waitFor();
  expect(await pendingMove(page)).toBe("point 0.1 0.1");
  await page.mouse.click(...(await spot(page, 1)));
  const clicked = await pendingMove(page, "point 0.1 0.1");
  await page.keyboard.press("Shift+ArrowLeft");
  await pendingMove(page, clicked);
  expect(await movesPlayed(page)).toBe(0);
  await playPending(page);

  // With nothing pending, a click plays the move that the box shows greyed.
  await awaitTurn(page);
  await page.mouse.move(...(await spot(page, 2)));
  await page.locator(".under .effect").waitFor();
  const previewed = await moveBox(page).getAttribute("placeholder");
  await page.mouse.click(...(await spot(page, 2)));
  expect(await page.locator(".moves .text").nth(1).textContent()).toBe(previewed);
});

test("a double click makes one game and one site, and so does Enter pressed twice", async () => {
  const page = await visit("/");
  await page.getByRole("region", { name: "Voronoi" }).getByRole("button", { name: "Two players" }).dblclick();
  await awaitTurn(page);
  expect(await (await page.request.get(`${url}/api/games`)).json()).toHaveLength(1);
  await page.mouse.click(...(await spot(page, 1)));
  await movedPast(page, 0);
  // The second click comes when the board is ready for another move, as it does from a fast server.
  await awaitTurn(page);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  for (const key of ["ArrowUp", "Enter"]) await page.keyboard.press(key);
  await movedPast(page, 1);
  await awaitTurn(page);
  await page.keyboard.press("Enter");
  await pendingMove(page);
  const sites = (await page.locator(".moves .text").allInnerTexts()).map((move) => move.split(" ").slice(1));
  expect(sites).toHaveLength(2);
  expect(Math.hypot(sites[0][0] - sites[1][0], sites[0][1] - sites[1][1])).toBeGreaterThan(0.02);
});

test("an error is in the player's words, and goes when its cause does", async () => {
  const page = await visit("/");
  await startGame(page, { game: "regions", min_gap: 0.1 }, []);
  await typeMove(page, "point 0 0");
  const problem = page.locator(".under .problem");
  // Without a preview, the move is sent and it is the table that refuses it.
  await page.route("**/api/aim", (asked) => asked.abort());
  await moveBox(page).fill("point 0 0.1");
  await problem.filter({ hasText: "cannot be reached" }).waitFor();
  await press(page, "Play");
  await problem.filter({ hasText: "“Least gap” asks for 0.4" }).waitFor();
  await moveBox(page).fill("point 0 1");
  await problem.filter({ hasText: "cannot be reached" }).waitFor();
  await page.unroute("**/api/aim");
  await page.locator(".under .effect").waitFor();
  await moveBox(page).fill("point 0 0.2");
  await problem.filter({ hasText: "“Least gap” asks for 0.4" }).waitFor();
  await press(page, "Undo");
  await page.locator(".under .effect").waitFor();
  expect(await page.getByRole("alert").count()).toBe(0);
});

test("pebbles that are placed but not played outlast a reload", async () => {
  const page = await visit("/");
  const hyperplanes = [
    [1, 0, 0],
    [0, 1, 0],
  ];
  await startGame(page, { game: "give_take", hyperplanes, budget: 9 }, []);
  await awaitTurn(page);
  await page.mouse.dblclick(...(await spot(page, 0)));
  await page.mouse.click(...(await spot(page, 2)));
  await page.getByText("2 pebbles left to place").waitFor();
  const placed = await pendingMove(page);
  await page.reload();
  await page.getByText("2 pebbles left to place").waitFor();
  expect(await pendingMove(page)).toBe(placed);
  await playPending(page);
});
