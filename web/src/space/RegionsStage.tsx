import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { FlatView } from "../board/FlatView";
import type { StageProps } from "../board/props";
import { useAttempt } from "../hooks";
import { CIRCLE, SPHERE } from "../scene/lens";
import { Intents } from "./Intents";
import { Slices } from "./Slices";
import { SpaceView } from "./SpaceView";
import "./space.css";
import { type OnWish, pointOf, solve, useSpace } from "./survey";

const MODES = [
  ["Line", "Circle"],
  ["Plane", "Sphere"],
  ["Space", "Slices"],
];

/** A board of regions in any dimension: its views, and moves by intent. */
export function RegionsStage({
  dimension,
  onPropose,
  ...props
}: StageProps & { dimension: number }): JSX.Element {
  const { source, onPlay } = props;
  const modes = MODES[dimension - 1] ?? ["Slices"];
  const [mode, setMode] = useState(modes[0]);
  const [intending, setIntending] = useState(dimension > 3);
  const [inHand, setInHand] = useState<string | null>(null);
  const space = useSpace(intending || dimension > 2 ? source : null, mode === "Space" ? inHand : null);
  const [attempt, problem] = useAttempt();
  const wish: OnWish = onPlay && ((wanted) => attempt(async () => onPropose(await solve(source, wanted))));
  // While the intents are open, pointing at a region asks for its best point.
  const pointed = (play: string) => {
    const at = intending && pointOf(play);
    return at ? wish?.({ enter: at }) : onPlay?.(play);
  };
  const view = { ...props, onPlay: onPlay && pointed };
  const lens = { Circle: CIRCLE, Sphere: SPHERE }[mode ?? ""];
  return (
    <div class="staging">
      <div class="row spread modes">
        <div class="row">
          {modes.map((name) => (
            <button key={name} type="button" aria-pressed={mode === name} onClick={() => setMode(name)}>
              {name}
            </button>
          ))}
        </div>
        <button type="button" aria-pressed={intending} onClick={() => setIntending(!intending)}>
          Graph and intents
        </button>
      </div>
      <div class="spaces">
        {dimension <= 2 && (
          <div class="stage">
            <FlatView {...view} lens={lens} sheet={{ numbered: intending }} />
          </div>
        )}
        {space && mode === "Space" && <SpaceView {...view} space={space} onInHand={setInHand} />}
        {space && mode === "Slices" && <Slices {...props} space={space} onWish={wish} />}
        {space && intending && <Intents space={space} onWish={wish} problem={problem} />}
      </div>
      {!intending && problem && <p class="problem">{problem}</p>}
    </div>
  );
}
