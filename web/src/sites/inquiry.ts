/** The request that a study amounts to. A choice whose field is not shown has no part in it. */

import type { MapInquiry } from "../generated/MapInquiry";
import type { MapObjective } from "../generated/MapObjective";
import type { MapOptions } from "../generated/MapOptions";
import type { MapQuestion } from "../generated/MapQuestion";
import type { MapRole } from "../generated/MapRole";
import type { NewSitesRequest } from "../generated/NewSitesRequest";
import { type Choices, TRAVELS, type Travel, type Unit } from "./choices";
import { COLUMNS, inRole, isInQuestion, type Layer, type NamedColumns, ROLES, reference } from "./layers";

export interface Study {
  layers: Layer[];
  choices: Choices;
}

export function canTravel(layers: Layer[], travel: Travel): boolean {
  const { needs } = TRAVELS[travel];
  return !needs || inRole(layers, needs) !== undefined;
}

function objectiveOf({ question, aim }: Choices): MapObjective {
  if (question === "catchments" || question === "defend") return "capture";
  if (question === "fewest") return "cover";
  return question === "close" ? aim : question;
}

/** How trips are measured, and which fields the question has. */
export function formOf({ layers, choices }: Study) {
  const { question } = choices;
  const has = (role: MapRole) => inRole(layers, role) !== undefined;
  const travel = canTravel(layers, choices.travel) ? choices.travel : "straight";
  const mode = travel === "walk" || travel === "bike" || travel === "drive" ? travel : null;
  const unit: Unit = travel === "matrix" ? "cost" : mode ? choices.unit : "metres";
  const objective = objectiveOf(choices);
  const searches = question !== "catchments";
  const opens = searches && question !== "close";
  const isPlaced = layers.every(
    ({ role, survey }) => !(role in ROLES) || role === "costs" || survey?.is_placed,
  );
  const hasDemand = has("demand") || travel === "matrix";
  const shows = {
    count: searches && question !== "fewest",
    goal: searches && has("region") && has("demand") && travel !== "matrix",
    owner: question === "close" || (opens && (objective === "capture" || objective === "huff")),
    spacing: opens && (travel !== "matrix" || (isPlaced && has("demand") && has("candidates"))),
    gravity: !searches && travel !== "inside",
    sizes: objective === "huff" || (!searches && travel !== "inside" && choices.gravity),
    curve: question === objective && choices.count > 1,
    skipUnreachable: (objective === "median" || objective === "center") && travel !== "straight",
  };
  const goal = shows.goal ? choices.goal : hasDemand ? "demand" : "area";
  return { travel, mode, unit, objective, goal, hasDemand, shows } as const;
}

export const MISSING = {
  roles: "First say what each file holds.",
  demand: "Now add the demand, or a region whose area is to be served.",
  sites: "Now add the sites that are open today, or pick a question about new ones.",
  reach: "Now give a “Reach”: how far may people go?",
};

export type Missing = keyof typeof MISSING;

/** What is missing before anything can be asked. */
export function missingFrom(study: Study): Missing | null {
  const { layers, choices } = study;
  const { objective, unit, hasDemand } = formOf(study);
  const needsSites = choices.question === "catchments" || choices.question === "close";
  const lacksSites = needsSites && !inRole(layers, "sites") && choices.add.length === 0;
  const lacksDemand = !hasDemand && !inRole(layers, "region");
  if ((lacksSites || lacksDemand) && layers.some(isInQuestion)) return "roles";
  if (lacksDemand) return "demand";
  if (lacksSites) return "sites";
  return objective === "cover" && choices.reach[unit] === null ? "reach" : null;
}

export interface Asked {
  inquiry: MapInquiry;
  /** What a trial site is measured by. */
  wish: NewSitesRequest;
}

function columnsOf(layers: Layer[], role: MapRole): NamedColumns {
  const named = Object.entries(inRole(layers, role)?.columns ?? {});
  return Object.fromEntries(
    named.filter(([column, name]) => name && COLUMNS[role]?.some((own) => own === column)),
  );
}

/** The layers that the question is asked of: roads and a matrix count only when people travel by them. */
export function layersInUse(study: Study): Layer[] {
  const { needs } = TRAVELS[formOf(study).travel];
  const isIdle = ({ role }: Layer) => (role === "roads" || role === "costs") && role !== needs;
  return study.layers.filter((layer) => layer.survey && layer.role in ROLES && !isIdle(layer));
}

function optionsOf(study: Study): MapOptions {
  const [{ choices }, layers] = [study, layersInUse(study)];
  const { travel, mode, unit } = formOf(study);
  return {
    crs: choices.crs,
    x_column: null,
    y_column: null,
    weight: null,
    owner: null,
    sites_columns: columnsOf(layers, "sites"),
    demand_columns: columnsOf(layers, "demand"),
    candidates_columns: columnsOf(layers, "candidates"),
    costs_columns: columnsOf(layers, "costs"),
    skip_bad_rows: choices.skipBadRows,
    merge_owners: choices.mergeOwners,
    max_distance: null,
    within: choices.reach[unit]?.toString() ?? null,
    metric: travel === "inside" ? "geodesic" : "euclidean",
    mode,
    cost: unit === "minutes" ? "time" : null,
    add: choices.add,
    close: choices.close,
  };
}

export function asked(study: Study): Asked {
  const { choices } = study;
  const { objective, goal, shows } = formOf(study);
  const wish: NewSitesRequest = {
    goal,
    objective,
    count: shows.count ? choices.count : 1,
    for: shows.owner ? choices.owner : null,
    min_distance: (shows.spacing && choices.spacing) || 0,
    gap: null,
    huff: null,
    decay: choices.decay,
    curve: shows.curve && choices.curve,
    certificate: false,
    skip_unreachable: shows.skipUnreachable && choices.skipUnreachable,
  };
  const others: Partial<Record<Choices["question"], MapQuestion>> = {
    catchments: { catchments: { huff: shows.sizes ? { size: "size", decay: choices.decay } : null } },
    fewest: { fewest: { wish, share: choices.percent === null ? null : choices.percent / 100 } },
    close: { close: { wish } },
    defend: { defend: { wish, rival: choices.rival } },
  };
  const files = layersInUse(study).map((layer) => [
    layer.role,
    reference(layer.uploads, layer.survey?.layer ?? null),
  ]);
  const map = { files: Object.fromEntries(files), options: optionsOf(study) };
  return { inquiry: { map, question: others[choices.question] ?? { best: { wish } } }, wish };
}
