import type { JSX } from "preact";
import type { Space } from "../generated/Space";
import { Points, seatStyle } from "./Points";

const percent = (share: number) => `${15 + 70 * share}%`;

/** The occupied regions, joined across the boundaries between them. */
export function RegionGraph({ space }: { space: Space }): JSX.Element {
  const { nodes, edges } = space.graph;
  return (
    <div class="graph">
      <svg class="layer" role="img" aria-label="The boundaries between the occupied regions">
        {edges.map(({ ends, boundaries }) => {
          const [[x1, y1] = [0, 0], [x2, y2] = [0, 0]] = ends.map((end) => nodes[end]?.at);
          return (
            <g key={String(ends)} class={boundaries.length > 1 ? "distant" : ""}>
              <line x1={percent(x1)} y1={percent(y1)} x2={percent(x2)} y2={percent(y2)} />
              <text x={percent((x1 + x2) / 2)} y={percent((y1 + y2) / 2)}>
                {boundaries.length > 3
                  ? `${boundaries.length} apart`
                  : boundaries.map((index) => index + 1).join(", ")}
              </text>
            </g>
          );
        })}
      </svg>
      {nodes.map(({ at, points, holder }) => (
        <div
          key={points[0]}
          class="region node"
          style={{ left: percent(at[0]), top: percent(at[1]), ...seatStyle(holder) }}
        >
          <Points space={space} indices={points} />
        </div>
      ))}
    </div>
  );
}
