/** How the Sites page takes files, and keeps them. */

import { expect, test } from "vitest";
import {
  expectAccessible,
  killServer,
  partita,
  press,
  screenshot,
  startServer,
  told,
  visit,
} from "./harness";
import {
  answer,
  drop,
  enter,
  field,
  layer,
  mapped,
  openFiles,
  PATIENT,
  pick,
  saved,
  sayRole,
  settled,
  TOWN,
  text,
  withExample,
  withFiles,
} from "./sites";

const HOMES = "lon,lat,population\n13.40,52.50,100\n13.42,52.50,30\n13.44,52.51,7\n";
const SHOPS =
  "name,lon,lat,brand\nAlder,13.40,52.501,Müller\nBirch,13.42,52.501,MULLER\nCedar,13.44,52.511,Müller\n";

test("a file whose role is unclear is asked about, and plays no part until then", async () => {
  const placemark = "<kml><Placemark><Point><coordinates>13.4,52.5</coordinates></Point></Placemark></kml>";
  const page = await withFiles([], {
    "export.kml": placemark,
    "zensus.csv": HOMES.replace("population", "Personen"),
  });
  await page.getByText("First say what each file holds").waitFor();
  await expectAccessible(page);
  await screenshot(page, "sites-roles");
  await sayRole(page, "zensus.csv", "Demand");
  await settled(page);
  expect(await answer(page).count()).toBe(0);
  await sayRole(page, "export.kml", "Sites");
  await mapped(page, "1 site for a demand of 3");
  await pick(page, "Weights", "Personen");
  await mapped(page, "1 site for a demand of 137");
  // A new version keeps its role and its columns.
  await drop(page, [], { "zensus.csv": "lon,lat,Personen\n13.4,52.5,55" });
  await mapped(page, "1 site for a demand of 55");

  // Even a plain file of sites does not push out another unasked.
  await drop(page, [], { "shops.csv": SHOPS });
  await page.getByRole("button", { name: "Sites in place of export.kml" }).click();
  await mapped(page, "3 sites");
  expect(await field(page, "Use of export.kml").locator(":checked").innerText()).toBe("Not used");
});

test("each file has its own columns, a bad one can be mended, and names stay text", async () => {
  const page = await withFiles([], {
    "shops.csv": "name;a;b\n<b>=1+1</b>;2,5;5\nlost;;\n=2+2;7,5;5\n",
    "homes.csv": "a,b,weight\n4,1,10\n6,9,3\n",
    "book.xlsx": "PK\0\0",
  });
  await page.getByText("book.xlsx: this is not text").waitFor();
  await press(page, "Dismiss");
  await sayRole(page, "shops.csv", "Sites");
  await sayRole(page, "homes.csv", "Demand");
  await page.getByText("no header names the coordinates").waitFor();
  await screenshot(page, "sites-problem");
  for (const [name, x, y] of [
    ["shops.csv", "a", "b"],
    ["homes.csv", "b", "a"],
  ]) {
    await layer(page, name).getByLabel("Longitude or x").selectOption({ label: x });
    await layer(page, name).getByLabel("Latitude or y").selectOption({ label: y });
  }
  await enter(page, "Coordinates", "plane");
  await page.getByText("line 3: no coordinates").waitFor();
  await press(page, "Skip bad rows");
  await answer(page).getByRole("row", { name: "<b>=1+1</b> 10" }).waitFor();
  await settled(page);
  expect(await text(page, "CSV")).toContain("\n'=2+2,7.5,5.0,");
});

test("the parts of a Shapefile are one layer, also when they come one by one", async () => {
  const part = (extension: string) => saved(`shops-feet.${extension}`);
  const page = await withFiles([saved("tracts.gpkg"), ...["prj", "shp", "shx"].map(part)]);
  await layer(page, "shops-feet.shp").getByText(".dbf").first().waitFor();
  await drop(page, [part("dbf")]);

  await mapped(page, "3 sites");
  await openFiles(page);
  expect(await page.locator(".map-layers > li").count()).toBe(2);
  const cells = JSON.parse(await text(page, "GeoJSON")).features;
  const { sites } = partita("sites", "catchments", "--sites", part("shp"), "--demand", saved("tracts.gpkg"));
  expect(cells.map(({ properties }: { properties: { demand: number } }) => properties.demand)).toEqual(
    sites.map(({ demand }: { demand: number }) => demand),
  );
});

test("each layer of a GeoPackage can have a role", async () => {
  const page = await withFiles([saved("study.gpkg")]);
  await openFiles(page);
  await screenshot(page, "sites-layers");
  const files = { region: "outline", sites: "clinics", demand: "homes" };
  const flags = Object.entries(files).flatMap(([flag, name]) => [
    `--${flag}`,
    `${saved("study.gpkg")}:${name}`,
  ]);
  await mapped(page, told("sites", "catchments", ...flags).split(".\n")[0]);
  await layer(page, "study.gpkg: clinics").getByLabel("Layer or sheet").selectOption({ label: "homes" });
  await mapped(page, "6 sites");

  await layer(page, "study.gpkg: outline").getByRole("button", { name: "Add another" }).click();
  await page
    .getByRole("region", { name: "What is" })
    .getByLabel("Layer or sheet")
    .selectOption({ label: "clinics" });
  await sayRole(page, "study.gpkg: clinics", "Sites");
  await mapped(page, "3 sites");
});

test("owners that differ only in spelling are merged with a click", async () => {
  const page = await withFiles([], { "homes.csv": HOMES, "shops.csv": SHOPS });
  await answer(page).getByRole("row", { name: "Müller 2 107" }).waitFor();
  await field(page, "Merge owners").check();
  await answer(page).getByRole("row", { name: "Müller 3 137" }).waitFor();
  await pick(page, "Question", "Win the most");
  expect(await field(page, "Owner").locator("option").allInnerTexts()).toEqual(["A newcomer", "Müller"]);
});

test("a reload keeps the study, also after the server has restarted, until it is cleared", async () => {
  const page = await withFiles(Object.values(TOWN));
  await pick(page, "Question", "Fewest sites");
  await enter(page, "Reach in metres", "900");
  await mapped(page, "within 900 m");
  const before = await answer(page).innerText();
  await openFiles(page);
  await page.getByText("This browser keeps the study").waitFor();
  await killServer();
  await startServer();
  await page.reload();
  await mapped(page, "within 900 m");
  expect([await answer(page).innerText(), await field(page, "Reach in metres").inputValue()]).toEqual([
    before,
    "900",
  ]);

  await press(page, "Clear the study");
  const entries = () =>
    page.evaluate(
      () =>
        new Promise((resolve) => {
          const opening = indexedDB.open("partita-sites");
          opening.onsuccess = () => {
            const counting = opening.result.transaction("study").objectStore("study").count();
            counting.onsuccess = () => resolve(counting.result);
          };
        }),
    );
  await expect.poll(entries, PATIENT).toBe(0);
  await page.reload();
  await page.getByText("Drop your files").waitFor();
});

test("a browser without storage still answers, and says that a reload will lose the study", async () => {
  const page = await visit("/sites");
  await page.addInitScript("delete window.indexedDB");
  await page.reload();
  await drop(page, [], { "homes.csv": HOMES, "shops.csv": SHOPS });
  await mapped(page, "3 sites");
  await page.getByText("could not keep the study").waitFor();
});

test("the Reach field shows the reach that is in force", async () => {
  const page = await withExample("town");
  const reach = field(page, "Reach in metres");
  // A pause is as good as Enter.
  await reach.fill("700");
  await mapped(page, "within 700 m");
  await enter(page, "Reach in metres", "-5");
  await page.getByText("Give a number above 0").waitFor();
  expect(await reach.inputValue()).toBe("700");
  await pick(page, "Unit", "Minutes");
  expect(await field(page, "Reach in minutes").inputValue()).toBe("");
  await pick(page, "Unit", "Metres");
  await enter(page, "Reach in metres", "650");
  await mapped(page, "within 650 m");

  // Other files start afresh.
  await drop(page, [], { "homes.csv": HOMES, "shops.csv": SHOPS });
  await mapped(page, "3 sites");
  expect(await reach.inputValue()).toBe("");
});
