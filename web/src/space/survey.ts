/** What the server says of a board of regions as a whole. */

import { useCallback } from "preact/hooks";
import { api } from "../api";
import type { Intention } from "../generated/Intention";
import type { IntentRequest } from "../generated/IntentRequest";
import type { RecordPrefix } from "../generated/RecordPrefix";
import type { Space } from "../generated/Space";
import type { SpaceRequest } from "../generated/SpaceRequest";
import { type Answered, useAnswer } from "../hooks";

export function useSpace(source: RecordPrefix | null, play: string | null): Answered<Space | undefined> {
  const asked = source && JSON.stringify({ source, play } satisfies SpaceRequest);
  const ask = useCallback(
    async (signal: AbortSignal) => (asked ? api<Space>("space", new Blob([asked]), signal) : undefined),
    [asked],
  );
  return useAnswer(ask);
}

export function solve(source: RecordPrefix, wish: Intention): Promise<string> {
  return api<string>("intent", { source, wish } satisfies IntentRequest);
}

/** The coordinates in a move's text, if it places a point. */
export function pointOf(play: string): string[] | null {
  const [word, ...numbers] = play.split(/\s+/);
  return word === "point" ? numbers : null;
}

export function axisName(axis: number, dimension: number): string {
  return dimension <= 4 ? "xyzw".charAt(axis) : `x${axis + 1}`;
}

/** The coordinate at a share, from −1 to 1, of the way from the middle of the pieces to their edge. */
export function coordinate({ centre, reach }: Space, axis: number, share: number): string {
  const places = Math.min(100, Math.max(0, 3 - Math.floor(Math.log10(reach))));
  return ((centre[axis] ?? 0) + share * reach).toFixed(places);
}

/** The reverse of `coordinate`, as near as a slider needs. */
export function shareOf({ centre, reach }: Space, axis: number, text: string): number {
  const [top = 0, bottom = 1] = text.split("/").map(Number);
  return (top / bottom - (centre[axis] ?? 0)) / reach;
}
