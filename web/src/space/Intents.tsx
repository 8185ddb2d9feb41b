import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ViewProps } from "../board/props";
import type { Intention } from "../generated/Intention";
import type { Space } from "../generated/Space";
import { BY_TOUCH } from "../pointer";
import { Points, seatStyle } from "./Points";
import { RegionGraph } from "./RegionGraph";
import { pointOf, solve } from "./survey";

const SIDES = ["", " A", " B"];

const numbers = (indices: number[]) => indices.map((index) => index + 1).join(" ");

interface Choosing {
  space: Space;
  /** Given while the person at this screen may move. */
  onWish?: (wish: Intention) => void;
}

function Entering({ space, onWish, spot }: Choosing & { spot: string[] | null }): JSX.Element {
  return (
    <fieldset disabled={!onWish}>
      <legend>Enter a region</legend>
      <button type="button" disabled={space.empty < 1} onClick={() => onWish?.("enter_empty")}>
        {space.empty < 1 ? "None is empty" : "An empty one"}
      </button>
      {space.graph.nodes.map(({ points, holder }) => (
        <button
          key={points[0]}
          type="button"
          class="region"
          style={seatStyle(holder)}
          aria-label={`Enter the region of ${numbers(points)}`}
          onClick={() => onWish?.({ enter: space.points[points[0] ?? 0]?.[1] ?? [] })}
        >
          <Points space={space} indices={points} />
        </button>
      ))}
      <button type="button" disabled={!spot} onClick={() => spot && onWish?.({ enter: spot })}>
        Centre my point
      </button>
    </fieldset>
  );
}

/** For each region that the seat to move shares: its own points there, and the others. */
function contests({ graph, points, turn }: Space): { these: number[]; those: number[] }[] {
  const isOwn = (index: number) => points[index]?.[0] === turn;
  return graph.nodes
    .map((node) => ({
      these: node.points.filter(isOwn),
      those: node.points.filter((index) => !isOwn(index)),
    }))
    .filter(({ these, those }) => these.length && those.length);
}

function Parting({ space, onWish, onUndecided }: Choosing & { onUndecided: () => void }): JSX.Element {
  const [sides, setSides] = useState<number[]>([]);
  useEffect(() => setSides([]), [space.turn, space.points.length]);
  const choose = (sideOf: (index: number) => number) => {
    const chosen = space.points.map((_, index) => sideOf(index));
    const on = (side: number) => chosen.flatMap((own, index) => (own === side ? [index] : []));
    const [these, those] = [on(1), on(2)];
    setSides(chosen);
    if (these.length && those.length) onWish?.({ separate: { these, those } });
    else onUndecided();
  };
  if (!space.boundaries_left) return <p>No boundaries are left, so no more points can be parted.</p>;
  return (
    <fieldset disabled={!onWish}>
      <legend>Or part points</legend>
      {contests(space).map(({ these, those }) => (
        <button
          key={these[0]}
          type="button"
          class="region"
          style={seatStyle(null)}
          aria-label={`Part ${numbers(these)} from ${numbers(those)}`}
          onClick={() => choose((index) => (these.includes(index) ? 1 : those.includes(index) ? 2 : 0))}
        >
          <Points space={space} indices={these} /> from <Points space={space} indices={those} />
        </button>
      ))}
      <p>Press a point once for side A, and twice for side B.</p>
      {space.points.map((_, index) => {
        const side = sides[index] ?? 0;
        return (
          <button
            key={index}
            type="button"
            class={`side-${side}`}
            aria-label={`Point ${index + 1}${SIDES[side] || " on either side"}`}
            onClick={() => choose((other) => (other === index ? (side + 1) % 3 : (sides[other] ?? 0)))}
          >
            <Points space={space} indices={[index]} />
            {SIDES[side]}
          </button>
        );
      })}
    </fieldset>
  );
}

/** Moves by what they are to do. The server finds the one with the most clearance, as the pending move. */
export function Intents({ source, pending, space }: ViewProps & { space: Space }): JSX.Element {
  const wish = (wanted: Intention) => {
    // If the wish cannot be met, an older move must not stand in for it.
    pending.set("");
    pending.edit(() => solve(source, wanted));
  };
  const onWish = pending.send && wish;
  return (
    <section class="intents" aria-label="Moves by intent">
      <h2>What should the move do?</h2>
      <Entering space={space} onWish={onWish} spot={pointOf(pending.move)} />
      {space.points.length > 1 && (
        <Parting space={space} onWish={onWish} onUndecided={() => pending.set("")} />
      )}
      <details open={!BY_TOUCH}>
        <summary>The regions as a graph</summary>
        <p>The numbers on a line are the boundaries between two regions.</p>
        <RegionGraph space={space} />
      </details>
    </section>
  );
}
