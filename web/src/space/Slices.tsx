import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { preview } from "../board/aiming";
import { FlatView } from "../board/FlatView";
import type { ViewProps } from "../board/props";
import type { Space } from "../generated/Space";
import { PRESS } from "../pointer";
import { STILL } from "../scene/shift";
import { Slider } from "./Slider";
import { axisName, coordinate, pointOf, shareOf } from "./survey";

type Axes = [number, number];

/** A point that is dialled onto a coincidence is nudged, by under a pixel of this view of everything. */
const DIALLING = { view: null, ...STILL, width: 1000, height: 1000 };

interface ChooserProps {
  pane: number;
  axes: Axes;
  dimension: number;
  onAxes: (axes: Axes) => void;
}

function AxesChooser({ pane, axes, dimension, onAxes }: ChooserProps): JSX.Element {
  const chooser = (side: 0 | 1) => (
    <select
      aria-label={`${side ? "Upward" : "Rightward"} axis of slice ${pane + 1}`}
      value={axes[side]}
      onChange={(event) => onAxes(axes.with(side, Number(event.currentTarget.value)) as Axes)}
    >
      {Array.from({ length: dimension }, (_, axis) => (
        <option key={axis} value={axis} disabled={axis === axes[1 - side]}>
          {axisName(axis, dimension)} {side ? "↑" : "→"}
        </option>
      ))}
    </select>
  );
  return (
    <>
      {chooser(0)}
      {chooser(1)}
    </>
  );
}

/** Two flat slices through the pending move, which confirm it. Pointing in either, or a slider, changes it. */
export function Slices({
  space,
  intending,
  ...props
}: ViewProps & { space: Space; intending: boolean }): JSX.Element {
  const { source, pending } = props;
  const dimension = space.centre.length;
  const [cursor, setCursor] = useState(() => space.centre.map((_, axis) => coordinate(space, axis, 0)));
  const [pairs, setPairs] = useState<Axes[]>([[0, 1], dimension > 3 ? [2, 3] : [0, 2]]);
  // The move lags behind a slider, and must not pull it back.
  const dialled = useRef<string | null>(null);
  const point = pointOf(pending.move);
  const isPlain = point?.length === dimension && point.every((x) => Number.isFinite(Number(x)));
  const focus = String((isPlain ? point : pending.move && space.focus) || "");
  useEffect(() => {
    if (focus && pending.move !== dialled.current) setCursor(focus.split(","));
  }, [focus]);
  const dial = (at: string[]) => {
    setCursor(at);
    // Under a pending boundary, the sliders only move the slices along it.
    if (!pending.send || (pending.move && !point)) return;
    pending.edit(async () => {
      const aim = { source, camera: DIALLING, gesture: null, play: `point ${at.join(" ")}`, nudge: true };
      dialled.current = (await preview(aim)).play;
      return dialled.current;
    });
  };
  const prompt = intending
    ? "Choose what the move should do. The slices then show it."
    : `${PRESS} each slice to set a point's coordinates, then press Play.`;
  return (
    <div class="panes slices">
      {pairs.map((axes, pane) => (
        <FlatView
          key={`${pane} ${axes}`}
          {...props}
          screen={pane ? undefined : props.screen}
          sheet={{ axes, through: cursor }}
          deliberate={prompt}
        >
          <AxesChooser
            pane={pane}
            axes={axes}
            dimension={dimension}
            onAxes={(chosen) => setPairs(pairs.with(pane, chosen))}
          />
        </FlatView>
      ))}
      <div class="dials">
        {cursor.map((value, axis) => (
          <Slider
            key={axis}
            label={axisName(axis, dimension)}
            share={shareOf(space, axis, value)}
            value={value}
            onShare={(share) => dial(cursor.with(axis, coordinate(space, axis, share)))}
          />
        ))}
      </div>
    </div>
  );
}
