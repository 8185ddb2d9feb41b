/** The three games as the app introduces them, and how one is started. */

import giveTake from "../../examples/give-take.json?raw";
import regions from "../../examples/regions.json?raw";
import voronoi from "../../examples/voronoi.json?raw";
import { api } from "./api";
import type { Created } from "./generated/Created";
import type { NewGame } from "./generated/NewGame";
import type { Preset } from "./generated/Preset";
import { recall } from "./memory";
import { go } from "./router";
import { welcome } from "./welcome";

interface Introduction {
  title: string;
  sentence: string;
  /** In any rules. A game's own briefing states the goal under its rules. */
  goal: string;
  /** The seat in which the first preset can be won against any defence, or else the first seat. */
  newcomer: number;
  sample: string;
}

export const GAMES: Record<string, Introduction> = {
  regions: {
    title: "Regions",
    sentence: "Place points, or draw the lines between them, and hold more regions than anyone else.",
    goal: "Each turn, place a point or draw a boundary. A region is yours while all its points are.",
    newcomer: 0,
    sample: regions,
  },
  voronoi: {
    title: "Voronoi",
    sentence: "Open your sites, own everything that is nearest to them, and end with the most land.",
    goal: "Every spot belongs to the nearest site. Take the most of the board.",
    newcomer: 1,
    sample: voronoi,
  },
  give_take: {
    title: "Give and take",
    sentence: "Bob names a line, and Alice must shift pebbles across it without ever emptying a cell.",
    goal: "Bob names a line. Alice takes a pebble from each cell on one side and adds one to each on the other. Bob wins if a cell is emptied.",
    newcomer: 0,
    sample: giveTake,
  },
};

export function presetsOf(game: string): Preset[] {
  return welcome.presets.filter((preset) => JSON.parse(preset.rules).game === game);
}

/** A record with no moves. The rules stay text, since a JavaScript number would round them. */
export function emptyRecord(rules: string, clock?: { seconds: number; increment: number }): string {
  return `{"partita": 1, "rules": ${rules}${clock ? `, "clock": ${JSON.stringify(clock)}` : ""}}`;
}

let starting: Promise<void> | null = null;

/**
 * Starts a game from a record and goes to it. With no `seats`, the record says who plays. Until it has
 * started, another press, as of a double click, starts nothing.
 */
export function startGame(record: string, seats: string[] = []): Promise<void> {
  const name = seats.includes("invite") ? recall("name") : "";
  starting ??= api<Created>("games", { record, seats, name, answers_offers: true } satisfies NewGame)
    .then(({ id }) => go(`/game/${id}`))
    .finally(() => {
      starting = null;
    });
  return starting;
}

/** A score or another measure, short enough to read at a glance. */
export function shortNumber(value: number): string {
  return Number.isInteger(value) ? String(value) : String(Number(value.toPrecision(4)));
}

/** The scores, with as many digits as it takes to tell apart those that differ. */
export function shortScores(scores: number[]): string[] {
  const written = (digits: number) => scores.map((score) => String(Number(score.toPrecision(digits))));
  const apart = (digits: number) => new Set(written(digits)).size === new Set(scores).size;
  return written([4, 6, 8, 10].find(apart) ?? 4);
}

/** The text of a file in UTF-8, or in UTF-16 as Windows tools save it. */
export async function readText(file: Blob): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

/** The analysis page of a record, after its first `at` moves or all. */
export function analysisLink(record: string, at?: number): string {
  return `/analysis#${new URLSearchParams({ record, ...(at === undefined ? {} : { at: String(at) }) })}`;
}
