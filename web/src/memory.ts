/** Small things to remember. A browser that blocks storage keeps them until the page is closed. */

type Memory = [recall: (key: string) => string, remember: (key: string, value: string) => void];

function memory(storage: () => Storage): Memory {
  const kept = new Map<string, string>();
  const recall = (key: string) => {
    try {
      return storage().getItem(key) ?? "";
    } catch {
      return kept.get(key) ?? "";
    }
  };
  const remember = (key: string, value: string) => {
    try {
      storage().setItem(key, value);
    } catch {
      kept.set(key, value);
    }
  };
  return [recall, remember];
}

/** Preferences, which every tab shares. */
export const [recall, remember] = memory(() => localStorage);

/** What one tab needs after a reload. */
export const [recallInTab, rememberInTab] = memory(() => sessionStorage);
