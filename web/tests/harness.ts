/** A real server on loopback and a real Chromium, for each test file. */

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, expect, vi } from "vitest";

export const ROOT = resolve(import.meta.dirname, "../..");
const PROGRAM = process.env.PARTITA ?? join(ROOT, "target/debug/partita");
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--enable-unsafe-swiftshader",
];
export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

let browser: Browser;
let server: Server;
let folder: string;
let faults: string[] = [];
let testsRunning = 0;
export let url: string;

export interface Server {
  url: string;
  kill: () => Promise<void>;
}

/** A path in a folder that lasts as long as the test file runs. */
export const scratch = (name: string) => join(folder, name);

/** Starts a server with a database of this name. */
export async function serve(database: string, ...flags: string[]): Promise<Server> {
  const words = ["serve", "--no-open", "--data", scratch(database), ...flags];
  const started = spawn(PROGRAM, words, { stdio: ["ignore", "pipe", "ignore"] });
  const [line] = await once(createInterface(started.stdout), "line");
  const kill = async () => {
    if (started.kill("SIGKILL")) await once(started, "exit");
  };
  return { url: line.match(/http\S+(?=\/)/)[0], kill };
}

export async function startServer(): Promise<void> {
  server = await serve("games.db", "--port", url ? new URL(url).port : "0");
  url = server.url;
}

export const killServer = () => server.kill();

beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "partita-"));
  await startServer();
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: FLAGS });
});

beforeEach(() => {
  testsRunning++;
});

afterEach(async () => {
  // Of concurrent tests, the last to end clears up.
  if (--testsRunning > 0) return;
  for (const context of browser.contexts()) await context.close();
  const seen = faults;
  faults = [];
  expect(seen).toEqual([]);
});

afterAll(async () => {
  await browser?.close();
  await killServer();
  rmSync(folder, { recursive: true });
});

/** A new person's browser at a path or a link. An exception or a breach of the security policy fails the test. */
export async function visit(
  path: string,
  options: BrowserContextOptions = {},
  using = browser,
): Promise<Page> {
  const context = await using.newContext({
    viewport: { width: 1200, height: 760 },
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(Number(process.env.PATIENCE ?? 60_000));
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
  page.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
  await page.goto(new URL(path, url).href);
  return page;
}

/** Starts a game under any rules, and goes to it. */
export async function startGame(page: Page, rules: object, seats: string[]): Promise<void> {
  await page.getByRole("navigation").waitFor();
  const data = { record: JSON.stringify({ partita: 1, rules }), seats, name: "" };
  const answer = await (await page.request.post(`${url}/api/games`, { data })).json();
  expect(answer.error).toBeUndefined();
  await page.goto(`${url}/game/${answer.id}`);
}

/** What the command line tells a person. */
export function told(...words: string[]): string {
  return execFileSync(PROGRAM, words, { encoding: "utf8", cwd: ROOT, stdio: "pipe" });
}

/** What the command line answers in JSON. */
export const partita = (...words: string[]) => JSON.parse(told(...words, "--json"));

export const movesPlayed = (page: Page) => page.locator(".moves li").count();

/** Waits until the board takes this player's move, or the game is over. True if there is a move to make. */
export async function awaitTurn(page: Page): Promise<boolean> {
  await page.locator(".surface.aiming, .status.over").first().waitFor();
  return !(await page.locator(".status.over").isVisible());
}

/** Whether more than `count` moves have been made, or are within a while. */
export function movedPast(page: Page, count: number, timeout = 60_000): Promise<boolean> {
  const move = page.locator(".moves li").nth(count);
  return move.waitFor({ state: "attached", timeout }).then(
    () => true,
    () => false,
  );
}

/** Makes moves to the end. A gesture that turns out illegal is followed by another. */
export async function playOut(page: Page, move: (turn: number) => Promise<void>): Promise<void> {
  for (let turn = 0; await awaitTurn(page); turn++) {
    expect(turn).toBeLessThan(60);
    const count = await movesPlayed(page);
    await move(turn);
    await movedPast(page, count, 4000);
  }
}

export const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

export async function resign(page: Page): Promise<void> {
  await press(page, "Resign");
  await press(page, "Yes, resign");
}

export async function drag(page: Page, from: number[], to: number[]): Promise<void> {
  await page.mouse.move(from[0], from[1]);
  await page.mouse.down();
  await page.mouse.move(to[0], to[1], { steps: 2 });
  await page.mouse.up();
}

export async function typeMove(page: Page, move: string): Promise<void> {
  await awaitTurn(page);
  const box = page.getByLabel("Type a move");
  await box.fill(move);
  await box.press("Enter");
  // The box is cleared once the move has been accepted.
  await vi.waitUntil(async () => (await box.inputValue()) === "", 60_000);
}

/** The page's coordinates of the spots of a sequence that fills the board evenly. */
export async function spot(page: Page, index: number, pane = 0): Promise<[number, number]> {
  const box = await page.locator(".surface").nth(pane).boundingBox();
  if (!box) throw new Error("there is no board");
  const [across, down] = [0.7549, 0.5698].map((step) => 0.2 + 0.6 * ((0.3 + index * step) % 1));
  return [box.x + box.width * across, box.y + box.height * down];
}

export async function downloaded(page: Page, name: string): Promise<string> {
  const control = page.getByRole("link", { name }).or(page.getByRole("button", { name, exact: true }));
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return download.path();
}

/** Keeps a picture in web/test-output, for a person to look at. */
export async function screenshot(page: Page, name: string, { fullPage = false } = {}): Promise<void> {
  mkdirSync(join(ROOT, "web/test-output"), { recursive: true });
  await page.waitForLoadState("networkidle");
  await page.screenshot({ path: join(ROOT, "web/test-output", `${name}.png`), fullPage });
}

/** Fails on anything that axe-core calls serious or critical. */
export async function expectAccessible(page: Page): Promise<void> {
  await page.waitForLoadState("networkidle");
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
  const { violations } = await page.evaluate<import("axe-core").AxeResults>("axe.run()");
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual([]);
}
