/** The study in the browser's IndexedDB. Each file is an entry of its own, so a choice rewrites none of them. */

import { createStore, delMany, get, keys, setMany } from "idb-keyval";
import { DEFAULTS } from "./choices";
import type { Upload } from "./files";
import type { Study } from "./inquiry";
import type { Layer } from "./layers";

/** The entry of everything but the files. A change of its shape takes a new name. */
const STUDY = "study-1";

interface Stored extends Omit<Study, "layers"> {
  layers: (Omit<Layer, "uploads"> & { ids: string[] })[];
}

const store = createStore("partita-sites", "study");

export async function save({ layers, choices }: Study): Promise<void> {
  const withIds = ({ uploads, ...rest }: Layer) => ({ ...rest, ids: uploads.map(({ id }) => id) });
  const entries = new Map<string, File | Stored>(
    layers.flatMap(({ uploads }) => uploads.map(({ id, file }) => [id, file] as const)),
  );
  if (layers.length > 0) entries.set(STUDY, { choices, layers: layers.map(withIds) });
  const present = await keys<string>(store);
  // What is no longer needed goes first, to leave room.
  await delMany(
    present.filter((key) => !entries.has(key)),
    store,
  );
  await setMany(
    [...entries].filter(([key]) => key === STUDY || !present.includes(key)),
    store,
  );
}

/** The study that was saved last. A layer that has lost a file is left out. */
export async function restore(): Promise<Study> {
  const stored = await get<Stored>(STUDY, store);
  const layers: Layer[] = [];
  for (const { ids, ...rest } of stored?.layers ?? []) {
    const found = await Promise.all(ids.map(async (id) => ({ id, file: await get<File>(id, store) })));
    const [main, ...companions] = found.filter((one): one is Upload => one.file !== undefined);
    if (main && companions.length + 1 === ids.length)
      layers.push({ ...rest, uploads: [main, ...companions] });
  }
  return { layers, choices: { ...DEFAULTS, ...stored?.choices } };
}
