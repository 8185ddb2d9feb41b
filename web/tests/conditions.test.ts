/** A game and a room where they are harder to run. These mostly wait, so they run side by side. */

import { firefox, type Page } from "playwright-core";
import { expect, test } from "vitest";
import { FIRST_MOVE, join, openRoom, registered } from "./classroom";
import { press, resign, typeMove, url, visit } from "./harness";
import { behindNginx, slowLine } from "./proxies";

const { FIREFOX, NGINX } = process.env;

/** A new person at a link. */
type Visit = (link: string) => Promise<Page>;

async function playGame(site: string, open: Visit): Promise<void> {
  const host = await open(`${site}/new/regions`);
  await host.getByLabel("Minutes each").fill("10");
  await press(host, "Start the game");
  const guest = await open(await host.getByLabel("Send this link").inputValue());
  await guest.getByLabel("Your name").fill("Guest");
  await press(guest, "Take a seat");
  await typeMove(host, FIRST_MOVE);
  await resign(guest);
  for (const page of [host, guest])
    expect(await page.locator(".status.over").innerText()).toContain("Guest resigned");
}

/** Gives the teacher's page. */
async function holdLesson(site: string, open: Visit): Promise<Page> {
  const teacher = await open(`${site}/new/regions`);
  const link = await openRoom(teacher, "7b");
  expect(link).toContain(`${site}/room/`);
  const [ada, bo] = await Promise.all([open(link), open(link)]);
  await join(ada, "Ada");
  await ada.getByText("Waiting for an opponent").waitFor();
  await join(bo, "Bo");
  await typeMove(ada, FIRST_MOVE);
  await resign(bo);
  await registered(teacher, "Ada", "1–0–0");
  return teacher;
}

test.concurrent("a game and a room work with 2 s of latency", async ({ onTestFinished }) => {
  const line = await slowLine(url, 2000);
  onTestFinished(line.kill);
  await Promise.all([playGame(line.url, visit), holdLesson(line.url, visit)]);
});

test.concurrent.runIf(FIREFOX)("a game and a room work in Firefox", async ({ onTestFinished }) => {
  // This channel drives a stock Firefox, by WebDriver BiDi. Playwright 1.66 sends a command that Firefox 153 lacks.
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath: FIREFOX });
  onTestFinished(() => browser.close());
  const open: Visit = (link) => visit(link, {}, browser);
  await playGame(url, open);
  await holdLesson(url, open);
});

test.concurrent.runIf(NGINX)(
  "a room works behind nginx as the manual sets it up",
  async ({ onTestFinished }) => {
    const proxy = await behindNginx(NGINX ?? "");
    onTestFinished(proxy.kill);
    const teacher = await holdLesson(proxy.url, (link) => visit(link, { ignoreHTTPSErrors: true }));
    expect(await teacher.context().cookies()).toMatchObject([
      { name: "partita", secure: true, httpOnly: true },
    ]);
  },
);
