import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { FlatView } from "../board/FlatView";
import type { ViewProps } from "../board/props";
import type { Space } from "../generated/Space";
import { lazy } from "../Lazy";
import { Slider } from "./Slider";
import { axisName, coordinate } from "./survey";

const Orbit = lazy(async () => (await import("./Orbit")).Orbit);

interface Props extends ViewProps {
  space: Space;
  deliberate?: string;
}

/** Three dimensions: the whole board to orbit, and beside it a movable slice in which to play. */
export function SpaceView({ space, ...props }: Props): JSX.Element {
  const [across, setAcross] = useState(2);
  const [share, setShare] = useState(0);
  const [lean, setLean] = useState(0);
  const [depth, tilt] = [coordinate(space, across, share), Math.round(80 * lean)];
  const axes: [number, number] = [across === 0 ? 1 : 0, across === 2 ? 1 : 2];
  const through = [0, 1, 2].map((axis) => (axis === across ? depth : coordinate(space, axis, 0)));
  return (
    <div class="panes">
      <div class="stage">
        <Orbit space={space} across={across} share={share} />
      </div>
      <FlatView key={across} {...props} sheet={{ axes, through, tilt }}>
        <span class="axes">
          {axisName(axes[0], 3)} → {axisName(axes[1], 3)} ↑
        </span>
      </FlatView>
      <div class="dials">
        <select
          aria-label="The axis that the slice moves along"
          value={across}
          onChange={(event) => setAcross(Number(event.currentTarget.value))}
        >
          {[0, 1, 2].map((axis) => (
            <option key={axis} value={axis}>
              Slice across {axisName(axis, 3)}
            </option>
          ))}
        </select>
        <Slider label="Slice" share={share} value={depth} onShare={setShare} />
        <Slider label="Tilt of a new plane" share={lean} value={`${tilt}°`} onShare={setLean} />
      </div>
    </div>
  );
}
