/** Light or dark: the system's choice, until the visitor makes their own. */

import { recall, remember } from "./memory";

export const THEME_CHANGED = "theme-changed";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
systemIsDark.addEventListener("change", applyTheme);

export function applyTheme(): void {
  document.documentElement.style.colorScheme = recall("theme") || (systemIsDark.matches ? "dark" : "light");
  dispatchEvent(new Event(THEME_CHANGED));
}

export function toggleTheme(): void {
  remember("theme", document.documentElement.style.colorScheme === "dark" ? "light" : "dark");
  applyTheme();
}
