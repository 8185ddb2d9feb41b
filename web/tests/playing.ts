/** What the tests of the board share. */

import type { Page } from "playwright-core";
import { expect } from "vitest";
import { movedPast, movesPlayed, press } from "./harness";

export const moveBox = (page: Page) => page.getByLabel("Type a move");

/** The pending move, once there is one other than `old`. */
export async function pendingMove(page: Page, old = ""): Promise<string> {
  await expect
    .poll(async () => ["", old].includes(await moveBox(page).inputValue()), { timeout: 60_000 })
    .toBe(false);
  return moveBox(page).inputValue();
}

/** Presses Play, and checks that what is played is the move that was pending. */
export async function playPending(page: Page): Promise<void> {
  const [count, move] = [await movesPlayed(page), await pendingMove(page)];
  await press(page, "Play");
  expect(await movedPast(page, count)).toBe(true);
  expect(await page.locator(".moves .text").nth(count).textContent()).toBe(move);
}
