import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { BrowserContextOptions, Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  downloaded,
  expectAccessible,
  killServer,
  PHONE,
  partita,
  ROOT,
  screenshot,
  startServer,
  visit,
} from "./harness";

const example = (name: string) => join(ROOT, "examples/sites", name);
const FILES = {
  region: example("island.geojson"),
  sites: example("shops.csv"),
  demand: example("homes.csv"),
};
const FLAGS = Object.entries(FILES).flatMap(([flag, path]) => [`--${flag}`, path]);
const PATIENT = { timeout: 60_000 };

const answer = (page: Page) => page.getByRole("region", { name: "Answer" });
const trial = (page: Page) => page.getByRole("region", { name: "Trial site" });
const handle = (page: Page) => page.getByRole("button", { name: "Trial site" });
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const mapped = (page: Page, title: string) => page.getByRole("application", { name: title }).waitFor();

async function withExample(options: BrowserContextOptions = {}): Promise<Page> {
  const page = await visit("/sites", options);
  await press(page, "Try the example");
  await mapped(page, "Catchments of 9 sites");
  return page;
}

async function drop(page: Page, files: Record<string, string>): Promise<void> {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, text] of entries) transfer.items.add(new File([text], name));
    return transfer;
  }, Object.entries(files));
  await page.dispatchEvent(".map-page", "drop", { dataTransfer });
}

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

test("chosen files find their roles, and the answers are those of the command line", async () => {
  const page = await visit("/sites");
  await page.getByLabel("Choose files").setInputFiles(Object.values(FILES).reverse());
  await mapped(page, "Catchments of 9 sites");
  const cells = JSON.parse(readFileSync(await downloaded(page, "GeoJSON"), "utf8")).features;
  const demands = (rows: { demand: number }[]) => rows.map((row) => row.demand);
  expect(demands(cells.map((cell: { properties: object }) => cell.properties))).toEqual(
    demands(partita("sites", "catchments", ...FLAGS).sites),
  );

  await press(page, "Best site");
  await page.getByLabel("Owner").first().selectOption("Larder");
  const best = partita("sites", "best", ...FLAGS, "--goal", "demand", "--for", "Larder");
  await answer(page).getByText(best.at[0].join(",")).waitFor();
  expect(readFileSync(await downloaded(page, "CSV"), "utf8")).toContain(
    `${best.at[0].join(",")},new,${best.gain}`,
  );
  expect(
    readFileSync(await downloaded(page, "PNG"))
      .subarray(1, 4)
      .toString(),
  ).toBe("PNG");
});

test("the numbers follow a trial site while it is dragged, and outlive a restart", async () => {
  const page = await withExample();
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

test("a bad file is explained and can be mended, and names stay text", async () => {
  const page = await visit("/sites");
  await drop(page, {
    "shops.csv": "name;east;north\n<b>=1+1</b>;2,5;5\nlost;;\n=2+2;7,5;5\n",
    "book.xlsx": "PK\0\0",
  });
  await page.getByText("book.xlsx: this is not text").waitFor();
  await press(page, "Dismiss");
  await page.getByText("Now add the region").waitFor();
  await drop(page, {
    "field.json": '{"type":"Polygon","coordinates":[[[0,0],[10,0],[10,10],[0,10],[0,0]]]}',
  });
  await page.getByText("no header names the coordinates").waitFor();
  await screenshot(page, "sites-problem");
  await page.getByLabel("Longitude").selectOption("east");
  await page.getByLabel("Latitude").selectOption("north");
  await page.getByLabel("Coordinates").fill("plane");
  await page.getByLabel("Coordinates").press("Enter");
  await page.getByText("line 3: no coordinates").waitFor();
  await page.getByLabel("Skip bad rows").check();
  await answer(page).getByRole("row", { name: "<b>=1+1</b> 50 m²" }).waitFor();
  expect(readFileSync(await downloaded(page, "CSV"), "utf8")).toContain("\n'=2+2,7.5,5.0,50.0");
});

test.each([
  ["light", "desktop"],
  ["dark", "desktop"],
  ["light", "phone"],
  ["dark", "phone"],
] as const)("every task fits and is accessible in the %s theme on a %s", async (colorScheme, device) => {
  const page = await withExample({ colorScheme, ...(device === "phone" ? PHONE : {}) });
  const tasks = { Catchments: "Catchments of", "Best site": "The best new site", Defend: "We keep" };
  for (const [task, title] of Object.entries(tasks)) {
    await press(page, task);
    await mapped(page, title);
    if (task === "Best site") {
      await page.getByRole("application").press("Enter");
      await handle(page).press("Shift+ArrowLeft");
      await expectAccessible(page);
    }
    await screenshot(page, `sites-${task.split(" ")[0]?.toLowerCase()}-${colorScheme}-${device}`);
    expect(await page.evaluate("document.documentElement.scrollWidth <= innerWidth")).toBe(true);
  }
});
