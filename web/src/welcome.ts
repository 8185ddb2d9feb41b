/** What the server says once, before anything is shown. */

import { api } from "./api";
import type { Welcome } from "./generated/Welcome";

export let welcome: Welcome;

export async function greet(): Promise<void> {
  welcome = await api<Welcome>("welcome");
}

/** A link that works for other people too. */
export function sharedLink(path: string): string {
  return (welcome.shared_url ?? location.origin) + path;
}
