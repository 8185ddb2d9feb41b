/** The layers of a study, and the role that each plays. No two have the same. */

import type { Columns } from "../generated/Columns";
import type { CostColumns } from "../generated/CostColumns";
import type { MapLayer } from "../generated/MapLayer";
import type { MapRole } from "../generated/MapRole";
import type { Survey } from "../generated/Survey";
import type { Upload } from "./files";

export const ROLES: Record<MapRole, { title: string; meaning: string }> = {
  sites: { title: "Sites", meaning: "what is open today" },
  demand: { title: "Demand", meaning: "where people are" },
  candidates: { title: "Candidates", meaning: "where a site could open" },
  roads: { title: "Roads", meaning: "the streets to travel on" },
  costs: { title: "Travel matrix", meaning: "the cost of each trip" },
  region: { title: "Region", meaning: "the outline of the study" },
  allowed: { title: "Allowed land", meaning: "where a new site may stand" },
};

export type ColumnRole = keyof Columns | keyof CostColumns;
export type NamedColumns = Partial<Record<ColumnRole, string | null>>;

/** The columns that a layer in each role can have. */
export const COLUMNS: Partial<Record<MapRole, ColumnRole[]>> = {
  sites: ["x", "y", "geometry", "name", "id", "owner", "size"],
  demand: ["x", "y", "geometry", "weight", "name", "id"],
  candidates: ["x", "y", "geometry", "name", "id", "size"],
  costs: ["demand", "site", "cost"],
};

export interface Layer {
  /** It stays the same when a newer version of the file is dropped. */
  key: string;
  /** A file, and after a `.shp` its companions. */
  uploads: [Upload, ...Upload[]];
  /** Null while it cannot be read, and then `problem` says why. */
  survey: Survey | null;
  problem: string;
  /** Whether the file can also be read without picking one of its layers. */
  readsWhole: boolean;
  /** A layer whose role is unknown is asked about, and plays no part until then. */
  role: MapRole | "unused" | "unknown";
  columns: NamedColumns;
  isExample: boolean;
}

export function titleOf({ uploads: [{ file }], survey }: Layer): string {
  return survey?.layer ? `${file.name}: ${survey.layer}` : file.name;
}

export function inRole(layers: Layer[], role: MapRole): Layer | undefined {
  return layers.find((layer) => layer.role === role && layer.survey);
}

export const isInQuestion = ({ role, survey }: Layer): boolean => role === "unknown" && survey !== null;

/** Whether each row of demand counts as 1, though the layer has a column that nothing else uses. */
export function lacksWeights({ role, survey, columns }: Layer): boolean {
  const used = Object.values({ ...survey?.taken, ...columns });
  const hasSpare = survey?.columns.some((column) => !used.includes(column)) ?? false;
  return role === "demand" && hasSpare && !survey?.taken.weight && !columns.weight;
}

/** A layer as a request names it. */
export function reference([main, ...companions]: Layer["uploads"], layer: string | null): MapLayer {
  return { file: main.id, companions: companions.map(({ id }) => id), layer };
}

export function changed(layers: Layer[], key: string, change: Partial<Layer>): Layer[] {
  return layers.map((layer) => (layer.key === key ? { ...layer, ...change } : layer));
}

/** The layer that had the role is no longer used. */
export function withRole(layers: Layer[], key: string, role: Layer["role"]): Layer[] {
  const displaced = (layer: Layer): Layer => (layer.role === role ? { ...layer, role: "unused" } : layer);
  return changed(layers.map(displaced), key, { role });
}

/**
 * Adds layers, or new versions of them, in place of any example. A new layer takes a role unasked only if
 * its survey is certain, and no other layer has that role or an equal claim to it.
 */
export function withLayers(held: Layer[], added: Layer[]): Layer[] {
  const byKey = new Map([...held.filter((old) => !old.isExample), ...added].map((one) => [one.key, one]));
  const all = [...byKey.values()];
  const claim = (layer: Layer) =>
    layer.role === "unknown" && layer.survey?.is_certain ? layer.survey.roles[0] : layer.role;
  return all.map((layer) => {
    const role = claim(layer);
    const isContested = all.some((other) => other !== layer && claim(other) === role);
    return role && added.includes(layer) && !isContested ? { ...layer, role } : layer;
  });
}
