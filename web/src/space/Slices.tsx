import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { FlatView } from "../board/FlatView";
import type { ViewProps } from "../board/props";
import type { Space } from "../generated/Space";
import { Slider } from "./Slider";
import { axisName, coordinate, type OnWish, pointOf, shareOf } from "./survey";

type Axes = [number, number];

const ignore = () => {};

/** Flat slices through one cursor. Pointing in any of them moves the cursor in all. */
export function Slices({
  space,
  onWish,
  ...props
}: ViewProps & { space: Space; onWish: OnWish }): JSX.Element {
  const { onPlay, onPrompt, typed } = props;
  const dimension = space.centre.length;
  const [cursor, setCursor] = useState(() => space.centre.map((_, axis) => coordinate(space, axis, 0)));
  // A point that was just played is not previewed again, as a clash with itself.
  const [played, setPlayed] = useState("");
  const [pairs, setPairs] = useState<Axes[]>([[0, 1], dimension > 3 ? [2, 3] : [0, 2]]);
  useEffect(() => onPrompt("Click a slice to move the cursor, or drag to draw a boundary."), [onPrompt]);
  // The slices follow a typed or proposed point, so that it can be seen.
  useEffect(() => {
    const at = pointOf(typed);
    if (at?.length === dimension && at.every((x) => x && Number.isFinite(Number(x)))) {
      setCursor(at);
      setPlayed(`point ${at.join(" ")}`);
    }
  }, [typed, dimension]);
  const pointed = (play: string) => {
    const at = pointOf(play);
    return at ? setCursor(at) : onPlay?.(play);
  };
  const chooser = (pane: number, axes: Axes, side: 0 | 1) => {
    const choose = (axis: number) => setPairs(pairs.with(pane, side ? [axes[0], axis] : [axis, axes[1]]));
    return (
      <select
        aria-label={`${side ? "Upward" : "Rightward"} axis of slice ${pane + 1}`}
        value={axes[side]}
        onChange={(event) => choose(Number(event.currentTarget.value))}
      >
        {cursor.map((_, axis) => (
          <option key={axis} value={axis} disabled={axis === axes[1 - side]}>
            {axisName(axis, dimension)} {side ? "↑" : "→"}
          </option>
        ))}
      </select>
    );
  };
  const here = `point ${cursor.join(" ")}`;
  const playHere = () => {
    setPlayed(here);
    onPlay?.(here);
  };
  return (
    <div class="panes">
      {pairs.map((axes, pane) => (
        <div key={pane} class="stage">
          <FlatView
            key={String(axes)}
            {...props}
            onPlay={onPlay && pointed}
            onPrompt={ignore}
            sheet={{ axes, through: cursor }}
            resting={here === played ? undefined : here}
          />
          <div class="axes">
            {chooser(pane, axes, 0)}
            {chooser(pane, axes, 1)}
          </div>
        </div>
      ))}
      <div class="dials">
        {cursor.map((value, axis) => (
          <Slider
            key={axis}
            label={axisName(axis, dimension)}
            share={shareOf(space, axis, value)}
            value={value}
            onShare={(share) => setCursor(cursor.with(axis, coordinate(space, axis, share)))}
          />
        ))}
        <button type="button" class="primary" disabled={!onPlay} onClick={playHere}>
          Play at the cursor
        </button>
        <button type="button" disabled={!onWish} onClick={() => onWish?.({ enter: cursor })}>
          Centre it in its region
        </button>
      </div>
    </div>
  );
}
