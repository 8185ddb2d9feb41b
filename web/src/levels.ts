/** The computer's levels, and the one that this person has reached in each game. */

import { recall, remember } from "./memory";

/** From the gentlest. */
export const LEVELS = [
  { seat: "engine:1", title: "beginner" },
  { seat: "engine:2", title: "casual" },
  { seat: "engine:3", title: "steady" },
  { seat: "engine:4", title: "strong" },
  { seat: "engine", title: "full strength" },
] as const;

export type Level = (typeof LEVELS)[number];

export function levelOf(seat: string | null): Level | undefined {
  return LEVELS.find((level) => level.seat === seat);
}

export function levelAbove(seat: string | null): Level | undefined {
  return LEVELS.find((_, index) => LEVELS[index - 1]?.seat === seat);
}

export function reachedLevel(game: string): Level {
  return levelOf(recall(`level ${game}`)) ?? LEVELS[0];
}

export function reachLevel(game: string, level: Level): void {
  remember(`level ${game}`, level.seat);
}
