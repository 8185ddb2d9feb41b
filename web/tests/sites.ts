/** What the tests of the Sites page share. */

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { BrowserContextOptions, Page } from "playwright-core";
import { downloaded, press, ROOT, visit } from "./harness";

export const PATIENT = { timeout: 60_000 };

const within = (folder: string) => (name: string) => join(ROOT, folder, name);
export const island = within("examples/sites");
export const town = within("examples/town");
/** Layers as other programs save them. */
export const saved = within("crates/cli/tests/layers");

export const flagsOf = (files: Record<string, string>) =>
  Object.entries(files).flatMap(([flag, path]) => [`--${flag}`, path]);

export const TOWN = { roads: town("streets.geojson"), sites: town("clinics.csv"), demand: town("homes.csv") };

export const answer = (page: Page) => page.getByRole("region", { name: "Answer" });
export const trial = (page: Page) => page.getByRole("region", { name: "Trial site" });
export const handle = (page: Page) => page.getByRole("button", { name: "Trial site" });
export const layer = (page: Page, name: string) => page.getByRole("listitem", { name, exact: true });
export const field = (page: Page, name: string) => page.getByLabel(name, { exact: true });
export const mapped = (page: Page, title: string | RegExp) =>
  page.getByRole("application", { name: title }).waitFor();
export const settled = (page: Page) => page.locator('.map-bench[aria-busy="false"]').waitFor();
export const pick = (page: Page, name: string, label: string) => field(page, name).selectOption({ label });
export const text = async (page: Page, name: string) => readFileSync(await downloaded(page, name), "utf8");

export async function enter(page: Page, name: string, value: string): Promise<void> {
  await field(page, name).fill(value);
  await field(page, name).press("Enter");
}

/** Says what a file is, when the page asks. */
export function sayRole(page: Page, name: string, role: string): Promise<void> {
  const question = page.getByRole("region", { name: `What is ${name}?` });
  return question.getByRole("button", { name: new RegExp(`^${role}`) }).click();
}

export async function openFiles(page: Page): Promise<void> {
  await settled(page);
  if (!(await page.getByText("Add files").isVisible())) await page.getByText("Files and columns").click();
}

export async function withExample(
  name: "town" | "island",
  options: BrowserContextOptions = {},
): Promise<Page> {
  const page = await visit("/sites", options);
  await press(page, name === "town" ? "Clinics in a town" : "Shops on an island");
  await mapped(page, name === "town" ? "3 new sites" : "9 sites");
  return page;
}

/** Drops files on the page: some by their paths, and some by name and text. */
export async function drop(page: Page, paths: string[], texts: Record<string, string> = {}): Promise<void> {
  const files = [
    ...paths.map((path) => [basename(path), readFileSync(path).toString("base64")]),
    ...Object.entries(texts).map(([name, text]) => [name, Buffer.from(text).toString("base64")]),
  ];
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of entries) {
      transfer.items.add(new File([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))], name));
    }
    return transfer;
  }, files);
  await page.dispatchEvent(".map-page", "drop", { dataTransfer });
}

/** A new page with these files dropped on it. */
export async function withFiles(
  paths: string[],
  texts: Record<string, string> = {},
  options: BrowserContextOptions = {},
): Promise<Page> {
  const page = await visit("/sites", options);
  await drop(page, paths, texts);
  return page;
}
