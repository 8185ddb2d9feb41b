import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { FlatView } from "../board/FlatView";
import type { ViewProps } from "../board/props";
import { Problem } from "../Forms";
import { PRESS } from "../pointer";
import { CIRCLE, SPHERE } from "../scene/lens";
import { Intents } from "./Intents";
import { Slices } from "./Slices";
import { SpaceView } from "./SpaceView";
import "./space.css";
import { useSpace } from "./survey";

const MODES = [
  ["Line", "Circle"],
  ["Plane", "Sphere"],
  ["Space", "Slices"],
];

/** A board of regions in any dimension. Where it cannot be seen, moves by intent come first. */
export function RegionsStage({ dimension, ...props }: ViewProps & { dimension: number }): JSX.Element {
  const { source, pending } = props;
  const modes = MODES[dimension - 1] ?? [];
  const [mode, setMode] = useState(modes[0] ?? "Slices");
  const [intending, setIntending] = useState(dimension > 3);
  // The model in space shows even the move under the mouse. Slices follow only the pending move.
  const inHand = mode === "Space" ? pending.shown?.play : mode === "Slices" && pending.move;
  const {
    answer: space,
    problem,
    retry,
  } = useSpace(intending || dimension > 2 ? source : null, inHand || null);
  const deliberate = intending
    ? `Choose what the move should do, or ${PRESS.toLowerCase()} the board. Then press Play.`
    : undefined;
  return (
    <div class="staging">
      {modes.length > 0 && (
        <div class="row spread modes">
          <div class="row">
            {modes.map((name) => (
              <button key={name} type="button" aria-pressed={mode === name} onClick={() => setMode(name)}>
                {name}
              </button>
            ))}
          </div>
          <button type="button" aria-pressed={intending} onClick={() => setIntending(!intending)}>
            Move by intent
          </button>
        </div>
      )}
      <Problem text={problem} onRetry={retry} />
      <div class="spaces">
        {space && intending && <Intents source={source} pending={pending} space={space} />}
        {dimension <= 2 && (
          <FlatView
            {...props}
            lens={{ Circle: CIRCLE, Sphere: SPHERE }[mode]}
            sheet={{ numbered: intending }}
            deliberate={deliberate}
          />
        )}
        {space && mode === "Space" && <SpaceView {...props} space={space} deliberate={deliberate} />}
        {space && mode === "Slices" && <Slices {...props} space={space} intending={intending} />}
      </div>
    </div>
  );
}
