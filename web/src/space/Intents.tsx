import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Problem } from "../Forms";
import type { Space } from "../generated/Space";
import { Mark } from "../scene/Mark";
import type { OnWish } from "./survey";

const SIDES = ["", " A", " B"];

const percent = (share: number) => `${15 + 70 * share}%`;
const numbers = (indices: number[], between = ", ") => indices.map((index) => index + 1).join(between);

/** The occupied regions, joined across the boundaries between them. Each is a button. */
function RegionGraph({ space: { graph, points }, onWish }: { space: Space; onWish: OnWish }): JSX.Element {
  return (
    <div class="graph">
      <svg class="layer" role="img" aria-label="The boundaries between the occupied regions">
        {graph.edges.map(({ ends, boundaries }) => {
          const [[x1, y1] = [0, 0], [x2, y2] = [0, 0]] = ends.map((end) => graph.nodes[end]?.at);
          return (
            <g key={String(ends)} class={boundaries.length > 1 ? "distant" : ""}>
              <line x1={percent(x1)} y1={percent(y1)} x2={percent(x2)} y2={percent(y2)} />
              <text x={percent((x1 + x2) / 2)} y={percent((y1 + y2) / 2)}>
                {boundaries.length > 3 ? `${boundaries.length} apart` : numbers(boundaries)}
              </text>
            </g>
          );
        })}
      </svg>
      {graph.nodes.map(({ at, points: inside, holder }) => (
        <button
          key={inside[0]}
          type="button"
          class="node"
          style={{
            left: percent(at[0]),
            top: percent(at[1]),
            "--seat": holder === null ? "var(--muted)" : `var(--seat-${holder % 8})`,
          }}
          aria-label={`A point in the region with ${numbers(inside, " ")}`}
          aria-disabled={!onWish}
          onClick={() => onWish?.({ enter: points[inside[0] ?? 0]?.[1] ?? [] })}
        >
          {inside.map((index) => (
            <span key={index}>
              <Mark seat={points[index]?.[0] ?? 0} size={11} />
              {`${index + 1} `}
            </span>
          ))}
        </button>
      ))}
    </div>
  );
}

/** Moves by what they are to do. The server finds the one with the most clearance, and it waits to be played. */
export function Intents({
  space,
  onWish,
  problem,
}: {
  space: Space;
  onWish: OnWish;
  problem: string;
}): JSX.Element {
  const [sides, setSides] = useState<Record<number, number>>({});
  const on = (side: number) => space.points.flatMap((_, index) => (sides[index] === side ? [index] : []));
  const [these, those] = [on(1), on(2)];
  return (
    <section class="intents" aria-label="Moves by intent">
      <p>Choose a region to get a point in it. Numbers on the lines are the boundaries between.</p>
      <RegionGraph space={space} onWish={onWish} />
      <p>For a boundary, press points once for one side and twice for the other.</p>
      <div class="row chips">
        {space.points.map(([seat], index) => {
          const side = sides[index] ?? 0;
          return (
            <button
              key={index}
              type="button"
              class={`side-${side}`}
              aria-label={`Point ${index + 1}${SIDES[side] || " on either side"}`}
              onClick={() => setSides({ ...sides, [index]: (side + 1) % 3 })}
            >
              <Mark seat={seat} size={11} />
              {index + 1}
              {SIDES[side]}
            </button>
          );
        })}
      </div>
      <button
        type="button"
        disabled={!onWish || !these.length || !those.length}
        onClick={() => onWish?.({ separate: { these, those } })}
      >
        Separate A from B
      </button>
      <Problem text={problem} />
    </section>
  );
}
