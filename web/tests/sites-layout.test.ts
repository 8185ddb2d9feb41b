/** The Sites page on large and small screens, in both themes. */

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible, PHONE, press, screenshot, visit } from "./harness";
import { answer, handle, mapped, openFiles, pick, settled, withFiles } from "./sites";

const SCREENS = {
  desktop: { viewport: { width: 1440, height: 900 } },
  phone: { ...PHONE, viewport: { width: 360, height: 740 } },
};

async function expectToFit(page: Page): Promise<void> {
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(page.viewportSize()?.width);
}

/** The words on the page whose letters lie on more than one line. */
function brokenWords(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const broken: string[] = [];
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let node = texts.nextNode(); node; node = texts.nextNode()) {
      for (const word of node.textContent?.matchAll(/\p{L}+/gu) ?? []) {
        const range = new Range();
        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word[0]);
      }
    }
    return broken;
  });
}

test.each([
  ["light", "desktop"],
  ["dark", "desktop"],
  ["light", "phone"],
  ["dark", "phone"],
] as const)("it fits and is accessible in the %s theme on a %s", async (colorScheme, device) => {
  const page = await visit("/sites", { colorScheme, ...SCREENS[device] });
  const look = async (name: string) => {
    await expectToFit(page);
    await screenshot(page, `sites-${name}-${colorScheme}-${device}`, { fullPage: true });
  };
  await page.getByText("Drop your files").waitFor();
  await look("welcome");
  await press(page, "Clinics in a town");
  await mapped(page, "3 new sites");
  await answer(page).locator("canvas").waitFor();
  await look("cover");

  const map = page.getByRole("application");
  await (device === "phone" ? map.tap() : map.press("Enter"));
  await handle(page).press("Shift+ArrowRight");
  await openFiles(page);
  await page.getByText(/^Columns: .*residents/).click();
  await expectAccessible(page);
  await look("trial");

  await press(page, "Clear the study");
  await press(page, "Shops on an island");
  await mapped(page, "9 sites");
  await look("catchments");
  await pick(page, "Question", "Withstand a rival");
  await mapped(page, "We keep");
  await look("defend");
});

test("long names wrap between their words", async () => {
  const [owner, site] = ["Arbeiterwohlfahrt Landesverband", "Gesundheitszentrum Charlottenburg Nord"];
  const shops = `name,lon,lat,brand\n${site},13.4,52.5,${owner}\nMitte,13.5,52.5,${owner.toUpperCase()}\n`;
  const files = {
    "Gesundheitszentren_Berlin_Brandenburg_Standortverzeichnis.csv": shops,
    "Einwohnerregisterstatistik_Planungsraeume_Dezember.csv": "lon,lat,population\n13.41,52.51,5\n",
    "Liegenschaftskataster_Grundstuecksflaechen_Auswahl.csv": "lon,lat\n13.45,52.5\n",
  };
  const page = await withFiles([], files, SCREENS.phone);
  await mapped(page, "2 sites");
  await settled(page);
  expect(await brokenWords(page)).toEqual([]);
  await openFiles(page);
  expect(await brokenWords(page)).toEqual([]);
  await expectToFit(page);
  await screenshot(page, "sites-names", { fullPage: true });
});
