/** What a person can choose, in the page's words. The server's messages repeat these titles. */

import type { MapObjective } from "../generated/MapObjective";
import type { MapRole } from "../generated/MapRole";

export const QUESTIONS = {
  catchments: { title: "Who serves what", meaning: "Everyone goes to the nearest site." },
  capture: { title: "Win the most", meaning: "Open sites that are the nearest for as many as possible." },
  cover: {
    title: "Cover the most people",
    meaning: "Open sites that bring as many as possible within reach.",
  },
  median: { title: "Shortest trips on average", meaning: "Open sites that cut the mean trip the most." },
  center: { title: "Shortest longest trip", meaning: "Open sites that help whoever has farthest to go." },
  huff: {
    title: "Draw the most by size",
    meaning: "Open sites where people split their visits, preferring the large and the near.",
  },
  fewest: { title: "Fewest sites", meaning: "Open as few sites as will bring people within reach." },
  close: { title: "Which to close", meaning: "Close the sites that will be missed the least." },
  defend: { title: "Withstand a rival", meaning: "Open sites that keep the most after a rival has replied." },
};

export const OBJECTIVES: MapObjective[] = ["median", "center", "cover", "capture", "huff"];

export type Travel = "straight" | "inside" | "walk" | "bike" | "drive" | "matrix";

export const TRAVELS: Record<Travel, { title: string; needs?: MapRole }> = {
  straight: { title: "Straight line" },
  inside: { title: "Inside the region", needs: "region" },
  walk: { title: "On foot", needs: "roads" },
  bike: { title: "By bike", needs: "roads" },
  drive: { title: "By car", needs: "roads" },
  matrix: { title: "By the matrix", needs: "costs" },
};

export type Unit = "metres" | "minutes" | "cost";

export interface Choices {
  question: keyof typeof QUESTIONS;
  /** What closures are judged by. */
  aim: MapObjective;
  travel: Travel;
  /** On roads. */
  unit: "metres" | "minutes";
  /** Each unit has its own, so that 800 metres never turn into 800 minutes. */
  reach: Record<Unit, number | null>;
  goal: "demand" | "area";
  count: number;
  rival: number;
  /** Of all demand, for the fewest sites. Null is all that can be reached. */
  percent: number | null;
  owner: string | null;
  spacing: number | null;
  gravity: boolean;
  decay: number;
  curve: boolean;
  skipUnreachable: boolean;
  skipBadRows: boolean;
  mergeOwners: boolean;
  crs: string | null;
  add: string[];
  close: string[];
}

export type Choose = (change: Partial<Choices>) => void;

/** The choices that mean nothing for another file of sites. */
export const OF_SITES = {
  owner: null,
  gravity: false,
  mergeOwners: false,
  add: [],
  close: [],
} satisfies Partial<Choices>;

export const DEFAULTS: Choices = {
  ...OF_SITES,
  question: "catchments",
  aim: "median",
  travel: "straight",
  unit: "metres",
  reach: { metres: null, minutes: null, cost: null },
  goal: "demand",
  count: 1,
  rival: 1,
  percent: null,
  spacing: null,
  decay: 2,
  curve: false,
  skipUnreachable: false,
  skipBadRows: false,
  crs: null,
};
