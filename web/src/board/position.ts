/** Reading a record in the browser. Text that is no record has no rules or moves, and the server says why. */

import type { RecordPrefix } from "../generated/RecordPrefix";

interface Written {
  rules?: Record<string, unknown>;
  moves?: (string | { play: string })[];
}

function read(record: string): Written {
  try {
    return JSON.parse(record) ?? {};
  } catch {
    return {};
  }
}

export function rulesOf(record: string): Record<string, unknown> {
  return read(record).rules ?? {};
}

/** The text of each move. */
export function movesOf(record: string): string[] {
  return (read(record).moves ?? []).map((move) => (typeof move === "string" ? move : move.play));
}

/** Text that is the same for two sources just when they reach one position, whatever their names and times. */
export function positionOf({ record, at }: RecordPrefix): string {
  return JSON.stringify([rulesOf(record), movesOf(record).slice(0, at ?? undefined)]);
}
