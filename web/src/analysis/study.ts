/** Asking the server about a record, and making one record from another. */

import { useCallback } from "preact/hooks";
import { api } from "../api";
import type { Advice } from "../generated/Advice";
import type { AdviceRequest } from "../generated/AdviceRequest";
import type { RecordPrefix } from "../generated/RecordPrefix";
import type { Review } from "../generated/Review";
import { type Answered, useAnswer } from "../hooks";

export function review(record: string, signal?: AbortSignal): Promise<Review> {
  return api<Review>("review", new Blob([record]), signal);
}

/** The review of a record. The last one stays while the next is on its way. */
export function useReview(record: string): Answered<Review> {
  return useAnswer(useCallback((signal) => review(record, signal), [record]));
}

export function advise(
  source: RecordPrefix,
  ms: number,
  evaluate: boolean,
  signal?: AbortSignal,
): Promise<Advice> {
  return api<Advice>("advice", { source, ms, evaluate } satisfies AdviceRequest, signal);
}

/** A reviewed record cut after `at` moves and continued with others. */
export function continued({ record }: Review, at: number, plays: string[]): string {
  const { end: _end, moves, ...rest } = JSON.parse(record);
  return JSON.stringify({ ...rest, moves: [...moves.slice(0, at), ...plays] });
}

/** A lead with its sign. */
export function signed(lead: number): string {
  const size = Number(Math.abs(lead).toPrecision(3));
  return size < 1e-9 ? "0" : `${lead > 0 ? "+" : "−"}${size}`;
}

export function recordOf(rules: object, moves: string[] = []): string {
  return JSON.stringify({ partita: 1, rules, moves });
}

/** Three lines, with the fewest pebbles that win. */
export const TRIANGLE = {
  game: "give_take",
  hyperplanes: [
    [0, 1, -1],
    [7, 4, 8],
    [-7, 4, 8],
  ],
  pebbles: { "+--": 1, "---": 2, "++-": 2, "+-+": 2, "-+-": 3, "--+": 3, "+++": 3 },
};
