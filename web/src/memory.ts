/** Small preferences. A browser that blocks storage keeps them until the page is closed. */

const kept = new Map<string, string>();

export function recall(key: string): string {
  try {
    return localStorage.getItem(key) ?? "";
  } catch {
    return kept.get(key) ?? "";
  }
}

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(key, value);
  } catch {
    kept.set(key, value);
  }
}
