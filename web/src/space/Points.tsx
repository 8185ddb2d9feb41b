import type { JSX } from "preact";
import type { Space } from "../generated/Space";
import { Mark } from "../scene/Mark";

/** The colour of a region's holder, or grey where it is contested. */
export function seatStyle(holder: number | null): Record<string, string> {
  return { "--seat": holder === null ? "var(--muted)" : `var(--seat-${holder % 8})` };
}

/** Played points as the board shows them: each with its seat's mark and its number. */
export function Points({ space, indices }: { space: Space; indices: number[] }): JSX.Element {
  return (
    <>
      {indices.map((index) => (
        <span key={index} class="point">
          <Mark seat={space.points[index]?.[0] ?? 0} size={11} />
          {`${index + 1} `}
        </span>
      ))}
    </>
  );
}
