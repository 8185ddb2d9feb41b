/** The steps of a lesson, for the tests that hold one. */

import type { Page } from "playwright-core";
import { press } from "./harness";

/** In regions, it has too many digits to meet anything that was dealt. */
export const FIRST_MOVE = "point 0.123456789 0.314159265";

/** Opens a room from the page for a new game, by Enter in its name, and gives its link. */
export async function openRoom(teacher: Page, title: string): Promise<string> {
  await teacher.getByRole("button", { name: "Open a room", disabled: false }).waitFor();
  await teacher.getByLabel("Name of the room").fill(title);
  await teacher.getByLabel("Name of the room").press("Enter");
  return teacher.getByLabel("Give this link").inputValue();
}

export async function join(pupil: Page, name: string): Promise<void> {
  await pupil.getByLabel("Your name").fill(name);
  await press(pupil, "Join");
}

/** A pupil's row in the teacher's register, once it says this. */
export const registered = (teacher: Page, name: string, text: string) =>
  teacher.getByRole("row").filter({ hasText: name }).filter({ hasText: text }).waitFor();
