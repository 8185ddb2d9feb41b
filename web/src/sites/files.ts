/** The files of a study. The page holds them; the server only caches them, by their hashes. */

import homes from "../../../examples/sites/homes.csv?raw";
import island from "../../../examples/sites/island.geojson?raw";
import shops from "../../../examples/sites/shops.csv?raw";
import { api, Refusal, request } from "../api";
import type { MapFile } from "../generated/MapFile";
import type { MapRole } from "../generated/MapRole";

export const ROLES: Record<MapRole, string> = {
  region: "Region",
  sites: "Sites",
  demand: "Demand",
  allowed: "Allowed",
  candidates: "Candidates",
};

export const EXAMPLE = [
  new File([island], "island.geojson"),
  new File([shops], "shops.csv"),
  new File([homes], "homes.csv"),
];

export interface Held extends MapFile {
  file: File;
  /** No two files have the same role. */
  role: MapRole | null;
}

/** An error's message as it is, since it often starts with a file's name. */
export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function send(file: File): Promise<MapFile> {
  return api(`sites/file?name=${encodeURIComponent(file.name)}`, file);
}

export function withRole(held: Held[], chosen: Held, role: MapRole | null): Held[] {
  const displaced = (other: Held) => (other.role === role ? { ...other, role: null } : other);
  return held.map((other) => (other === chosen ? { ...other, role } : displaced(other)));
}

/** Each new file takes the likeliest role that no other new one has. A new version replaces the old. */
export function withFiles(held: Held[], added: Held[]): Held[] {
  const isOurs = ({ file }: Held) => EXAMPLE.includes(file);
  const twin = (old: Held) => added.some(({ file }) => file.name === old.file.name);
  let all = [...held.filter((old) => !twin(old) && !isOurs(old)), ...added];
  const taken = new Set<MapRole | null>();
  for (const next of added) {
    const before = held.find((old) => old.file.name === next.file.name && !isOurs(old))?.role;
    const roles = [...next.survey.roles.filter((role) => role === before), ...next.survey.roles];
    const role = roles.find((role) => !taken.has(role)) ?? null;
    taken.add(role);
    all = withRole(all, next, role);
  }
  return all;
}

export type Call = (path: string, body: unknown, signal?: AbortSignal) => Promise<Response>;

/** Requests about these files, which are sent again if the server has forgotten them. */
export function caller(held: Held[]): Call {
  return async (path, body, signal) => {
    try {
      return await request(`sites/${path}`, body, signal);
    } catch (error) {
      if (!(error instanceof Refusal && error.kind === "not_found")) throw error;
      for (const { file } of held.filter(({ role }) => role)) await send(file);
      return request(`sites/${path}`, body, signal);
    }
  };
}
