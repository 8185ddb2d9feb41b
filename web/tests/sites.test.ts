/** The questions of the Sites page, against the command line. */

import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  downloaded,
  expectAccessible,
  killServer,
  partita,
  press,
  ROOT,
  screenshot,
  startServer,
  told,
  visit,
} from "./harness";
import {
  answer,
  enter,
  field,
  flagsOf,
  handle,
  island,
  mapped,
  PATIENT,
  pick,
  settled,
  TOWN,
  text,
  town,
  trial,
  withExample,
  withFiles,
} from "./sites";

const ISLAND = { region: island("island.geojson"), sites: island("shops.csv"), demand: island("homes.csv") };
const FLAGS = flagsOf(ISLAND);
const TOWN_FLAGS = flagsOf({ ...TOWN, candidates: town("lots.csv") });
const CITY = process.env.PORTO_ALEGRE ?? resolve(ROOT, "../shared/data/porto-alegre");

const grouped = (value: number) => Math.round(value).toLocaleString("en");

async function grip(page: Page): Promise<[number, number]> {
  const box = await handle(page).boundingBox();
  if (!box) throw new Error("there is no trial site");
  return [box.x + box.width / 2, box.y + box.height / 2];
}

async function trialFigures(page: Page): Promise<{ at: string; demand: number }> {
  const [, at = "", demand = ""] =
    (await trial(page).innerText()).match(/At (\S+) it .* demand of ([\d,]+)/) ?? [];
  return { at, demand: Number(demand.replaceAll(",", "")) };
}

test("a city's files, dropped as they came, give the command line's proved answer", async () => {
  const city = {
    roads: join(CITY, "poa_osm.pbf"),
    sites: join(CITY, "clinics.csv"),
    demand: join(CITY, "poa_hexgrid.csv"),
  };
  const [files, count] = existsSync(CITY) ? [city, "20"] : [TOWN, "2"];
  const page = await withFiles(Object.values(files), {}, { viewport: { width: 1440, height: 900 } });
  await pick(page, "Question", "Cover the most people");
  await page.getByText("Now give a “Reach”").waitFor();
  await enter(page, "Number of sites", count);
  await enter(page, "Reach in metres", "800");
  const asked = `--mode walk --objective cover --within 800m --count ${count}`;
  const best = partita("sites", "best", ...flagsOf(files), ...asked.split(" "));
  await mapped(page, `${count} new sites bring ${grouped(best.gain)} more within 800 m`);
  await answer(page).getByText("Proved: no other choice does better").waitFor();
  for (const [name, value] of Object.entries({ before: best.before, after: best.value })) {
    await answer(page)
      .getByRole("row", { name: `${name} ${grouped(value)}` })
      .waitFor();
  }
  await screenshot(page, "sites-city");
  const rows = (await text(page, "CSV")).split("\n").filter((row) => row.includes(",new,"));
  expect(rows.map((row) => row.split(",").slice(1, 3))).toEqual(best.at);
  const trips = (await text(page, "Who goes where")).trim().split("\n");
  expect(trips[0]).toContain("site,cost,site_before,cost_before");
  expect(trips.length).toBe(readFileSync(files.demand, "utf8").trim().split("\n").length);
  expect(await text(page, "GeoPackage")).toMatch(/^SQLite format 3/);
});

test("chosen files find their roles, and the answers are those of the command line", async () => {
  const page = await visit("/sites");
  await page.getByLabel("Choose files").setInputFiles(Object.values(ISLAND).reverse());
  await mapped(page, "9 sites");
  const cells = JSON.parse(await text(page, "GeoJSON")).features;
  const demands = (rows: { demand: number }[]) => rows.map((row) => row.demand);
  expect(demands(cells.map((cell: { properties: object }) => cell.properties))).toEqual(
    demands(partita("sites", "catchments", ...FLAGS).sites),
  );

  await pick(page, "Question", "Win the most");
  await pick(page, "Owner", "Larder");
  const best = partita("sites", "best", ...FLAGS, "--goal", "demand", "--for", "Larder");
  await answer(page).getByText(best.at[0].join(",")).waitFor();
  await settled(page);
  expect(await text(page, "CSV")).toContain(`${best.at[0].join(",")},new,${best.gain}`);
  expect(
    readFileSync(await downloaded(page, "PNG"))
      .subarray(1, 4)
      .toString(),
  ).toBe("PNG");
});

test("each question and way to travel is the command of its meaning, with only its own fields", async () => {
  const page = await withExample("town");
  await answer(page).locator('[role="img"][aria-busy="false"] canvas').waitFor();
  await answer(page).getByRole("columnheader", { name: "the last adds" }).waitFor();
  await field(page, "Compare with fewer sites").uncheck();
  await enter(page, "Number of sites", "1");
  await pick(page, "Travel", "By bike");
  await pick(page, "Unit", "Minutes");
  await enter(page, "Reach in minutes", "4");
  const commands = {
    "Win the most": "best",
    "Cover the most people": "best --objective cover",
    "Shortest trips on average": "best --objective median",
    "Shortest longest trip": "best --objective center",
    "Draw the most by size": "best --objective huff",
    "Fewest sites": "fewest",
    "Which to close": "close",
    "Withstand a rival": "defend --count 1 --rival 1",
  };
  for (const [question, command] of Object.entries(commands)) {
    await pick(page, "Question", question);
    await settled(page);
    const files = command === "close" ? flagsOf(TOWN) : TOWN_FLAGS;
    const printed = told("sites", ...command.split(" "), ...files, "--mode", "bike", "--within", "4min");
    expect(await answer(page).locator("strong").innerText(), question).toBe(printed.split("\n")[0]);
    expect(await field(page, "Number of sites").isVisible()).toBe(command !== "fewest");
    expect(await field(page, "Rival's sites").isVisible()).toBe(command.startsWith("defend"));
    expect(await answer(page).innerText()).not.toMatch(/--\w|`[a-z_]+`/);
  }
});

test("a matrix without coordinates gives tables and no map", async () => {
  const page = await withFiles([], {
    "times.csv": "from_id,to_id,minutes\na,north,5\na,south,9\nb,north,8\nb,south,1\nc,east,\n",
  });
  await pick(page, "Question", "Shortest trips on average");
  await page.getByText("Use “Skip the unreachable”").waitFor();
  await press(page, "Skip the unreachable");
  await answer(page)
    .getByRole("region", { name: /^new site/ })
    .getByRole("cell", { name: "south" })
    .waitFor();
  expect(await page.getByRole("application").count()).toBe(0);
  expect(await page.getByRole("region", { name: "Download" }).getByRole("button").allInnerTexts()).toEqual([
    "CSV",
    "Who goes where",
  ]);
  expect(await text(page, "Who goes where")).toContain("a,south,9");
  await expectAccessible(page);
  await screenshot(page, "sites-matrix");
});

test("a search shows its progress, and Stop gives the best so far with its bound", async () => {
  const place = (index: number, step: number) => (10 + 0.1 * ((index * step) % 1)).toFixed(5);
  const points = (count: number, first: number) =>
    Array.from(
      { length: count },
      (_, row) => `${place(first + row, 0.7549)},${place(first + row, 0.5698)},1`,
    );
  const table = (count: number, first: number) => ["lon,lat,weight", ...points(count, first)].join("\n");
  const page = await withFiles([], { "homes.csv": table(600, 0), "shops.csv": table(40, 600) });
  await mapped(page, "40 sites");
  // The checks below wait for a first quiet moment, and a running search has none.
  await page.waitForLoadState("networkidle");
  await pick(page, "Question", "Draw the most by size");
  // No search proves eighty sites among six hundred that are all much alike.
  await enter(page, "Number of sites", "80");
  await page
    .getByRole("region", { name: "Progress" })
    .getByText(/Searching: within/)
    .waitFor();
  await expectAccessible(page);
  await screenshot(page, "sites-progress");
  await press(page, "Stop");
  await answer(page).getByText("stopped early, so this is the best so far").waitFor();
  await answer(page)
    .getByText(/No other choice does (over|better than)/)
    .waitFor();
  await mapped(page, (await answer(page).locator("strong").innerText()).slice(0, -1));
  await press(page, "Search again");
  await page.getByRole("button", { name: "Stop" }).waitFor();
});

test("the numbers follow a trial site while it is dragged, and outlive a restart", async () => {
  const page = await withExample("island");
  await page.getByRole("application").click({ position: { x: 200, y: 330 } });
  const [first, [x, y]] = [await trialFigures(page), await grip(page)];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 90, y + 50);
  await expect.poll(async () => (await trialFigures(page)).demand, PATIENT).not.toBe(first.demand);
  await page.mouse.up();
  const { at, demand } = await trialFigures(page);
  expect(partita("sites", "catchments", ...FLAGS, "--add", at).sites.at(-1).demand).toBe(demand);

  await killServer();
  await startServer();
  const before = await grip(page);
  await Promise.all([
    page.waitForResponse((reply) => reply.url().endsWith("trial") && reply.ok()),
    press(page, "Zoom in"),
  ]);
  expect(await grip(page)).not.toEqual(before);
  expect((await trialFigures(page)).at).toBe(at);
  await press(page, "Open it");
  await answer(page).getByText("10 added").waitFor();
});

test("a trial site on roads wins the streets and the people that it reaches along them", async () => {
  const page = await withExample("town");
  await page.getByRole("application").press("Enter");
  const first = await trialFigures(page);
  const [reply] = await Promise.all([page.waitForResponse(/trial$/), handle(page).press("Shift+ArrowRight")]);
  const { shapes } = await reply.json();
  expect(shapes.at(-1).paths.length).toBeGreaterThan(3);
  await expect.poll(async () => (await trialFigures(page)).at, PATIENT).not.toBe(first.at);
  const { at, demand } = await trialFigures(page);
  const served = (files: Record<string, string>) =>
    partita("sites", "catchments", ...flagsOf(files), "--within", "600", "--add", at).sites.at(-1).demand;
  expect(served(TOWN)).toBe(demand);
  expect(served({ sites: TOWN.sites, demand: TOWN.demand })).not.toBe(demand);
});
