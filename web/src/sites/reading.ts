/** From dropped files to layers: a Shapefile's parts make one, and a GeoPackage or a workbook may make several. */

import type { Survey } from "../generated/Survey";
import { caller, causeOf, type Upload, upload } from "./files";
import { type Layer, reference } from "./layers";

const SHAPEFILE = /\.(shp|dbf|prj|cpg|shx)$/i;
/** Indexes and notes that GIS programs leave beside a Shapefile. */
const CLUTTER = /\.(sbn|sbx|qix|qpj|qmd|shp\.xml)$/i;
/** A file with more layers than this starts with one of them. */
const MOST_LISTED = 6;

const isMain = ({ file }: Upload) => /\.shp$/i.test(file.name);

/** The name that all the files of a layer share. */
const family = ({ name }: File) =>
  SHAPEFILE.test(name) ? name.replace(SHAPEFILE, ".shp").toLowerCase() : name;

export function newLayer(uploads: Layer["uploads"]): Layer {
  const blank = { survey: null, problem: "", readsWhole: true, columns: {}, isExample: false };
  return { ...blank, key: crypto.getRandomValues(new Uint32Array(2)).join("-"), uploads, role: "unknown" };
}

/** A layer as it is when `name` is picked of its file. It keeps the role and the columns that still fit. */
export async function surveyed(layer: Layer, name: string | null): Promise<Layer> {
  const { uploads, role, columns } = layer;
  const survey: Survey = await (await caller(uploads)("survey", reference(uploads, name))).json();
  const fitting = Object.entries(columns).filter(([, column]) => column && survey.columns.includes(column));
  return {
    ...layer,
    survey,
    problem: "",
    readsWhole: name === null ? survey.layer === null : layer.readsWhole,
    role: role === "unused" || survey.roles.some((possible) => possible === role) ? role : "unknown",
    columns: Object.fromEntries(fitting),
  };
}

/** The layers of a new file. Of several, those that cannot be read are passed over, as a cover sheet is. */
async function layersOf(uploads: Layer["uploads"]): Promise<Layer[]> {
  const first = await surveyed(newLayer(uploads), null);
  const names = first.survey?.layers ?? [];
  if (first.readsWhole || names.length > MOST_LISTED) return [first];
  const each = names.map((name) => surveyed({ ...newLayer(uploads), readsWhole: false }, name));
  const read = (await Promise.allSettled(each)).flatMap((one) =>
    one.status === "fulfilled" ? [one.value] : [],
  );
  return read.length > 0 ? read : [first];
}

/** Parts of a Shapefile join those that came before, unless they are a whole new version. */
function joined(earlier: Upload[], later: Upload[]): Upload[] {
  const isWhole = later.some(isMain) && earlier.some(isMain) && later.length > 1;
  const parts = [...(isWhole ? [] : earlier), ...later];
  const byName = new Map(parts.map((part) => [part.file.name.toLowerCase(), part]));
  return [...byName.values()].sort((a, b) => Number(isMain(b)) - Number(isMain(a)));
}

/** The layers of one family of files. `earlier` are those that an older version made. */
async function readFamily(files: File[], earlier: Layer[]): Promise<Layer[]> {
  const sent: Upload[] = [];
  for (const file of files) sent.push(await upload(file));
  const [main, ...companions] = joined(earlier[0]?.uploads ?? [], sent);
  if (!main) return [];
  const uploads: Layer["uploads"] = [main, ...companions];
  const renewed = (old: Layer) => surveyed({ ...old, uploads }, old.survey?.layer ?? null);
  try {
    return await (earlier.length > 0 ? Promise.all(earlier.map(renewed)) : layersOf(uploads));
  } catch (error) {
    if (!SHAPEFILE.test(main.file.name)) throw error;
    // It waits for its other parts.
    return [{ ...(earlier[0] ?? newLayer(uploads)), uploads, survey: null, problem: causeOf(error) }];
  }
}

/** The new and the renewed layers, and why any file was refused. */
export async function read(files: File[], held: Layer[]): Promise<{ added: Layer[]; refused: string[] }> {
  const [added, refused]: [Layer[], string[]] = [[], []];
  const wanted = files.some(({ name }) => SHAPEFILE.test(name))
    ? files.filter(({ name }) => !CLUTTER.test(name))
    : files;
  for (const name of new Set(wanted.map(family))) {
    const members = wanted.filter((file) => family(file) === name);
    const earlier = held.filter(({ uploads, isExample }) => !isExample && family(uploads[0].file) === name);
    await readFamily(members, earlier).then(
      (layers) => added.push(...layers),
      (error: unknown) => refused.push(causeOf(error)),
    );
  }
  return { added, refused };
}
