import type { JSX } from "preact";
import { useCallback, useRef, useState } from "preact/hooks";
import type { MapRenderRequest } from "../generated/MapRenderRequest";
import type { MapRenderResponse } from "../generated/MapRenderResponse";
import type { Shape } from "../generated/Shape";
import { type Ask, useRig } from "../scene/rig";
import { type Pixel, remainder, type Shift, STILL } from "../scene/shift";
import { Viewer } from "../scene/Viewer";
import { ZoomButtons } from "../scene/ZoomButtons";
import { welcome } from "../welcome";
import type { Search } from "./search";
import type { TrialSite } from "./trial";

const STEPS: Record<string, Pixel> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Carries a pixel from a picture of one size, through a shift, to a picture of another. */
function carrier(from: Pixel, { zoom, pan }: Shift, to: Pixel): (at: Pixel) => Pixel {
  const along = (at: Pixel, axis: 0 | 1) => (at[axis] - from[axis] / 2) * zoom + pan[axis] + to[axis] / 2;
  return (at) => [along(at, 0), along(at, 1)];
}

function carried(shape: Shape, carry: (at: Pixel) => Pixel): Shape {
  if (shape.shape === "area") return { ...shape, rings: shape.rings.map((ring) => ring.map(carry)) };
  if (shape.shape === "lines") return { ...shape, paths: shape.paths.map((path) => path.map(carry)) };
  return { ...shape, at: carry(shape.at) };
}

interface HandleProps {
  at: Pixel;
  illegal: boolean;
  onMove: (to: Pixel) => void;
}

/** The trial site's grip. It follows the pointer at once, and the catchment follows it. */
function Handle({ at, illegal, onMove }: HandleProps): JSX.Element {
  const grip = useRef<Pixel | null>(null);
  const [held, setHeld] = useState<Pixel | null>(null);
  const down = (event: PointerEvent) => {
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    grip.current = [event.clientX - at[0], event.clientY - at[1]];
  };
  const move = (event: PointerEvent) => {
    if (!grip.current) return;
    const to: Pixel = [event.clientX - grip.current[0], event.clientY - grip.current[1]];
    setHeld(to);
    onMove(to);
  };
  const release = () => {
    grip.current = null;
    setHeld(null);
  };
  const key = (event: KeyboardEvent) => {
    const [step, length] = [STEPS[event.key], event.shiftKey ? 30 : 5];
    if (!step) return;
    event.preventDefault();
    onMove([at[0] + step[0] * length, at[1] + step[1] * length]);
  };
  const [x, y] = held ?? at;
  return (
    <button
      type="button"
      class={illegal ? "map-handle illegal" : "map-handle"}
      style={{ left: `${x}px`, top: `${y}px` }}
      aria-label="Trial site. Drag it, or move it with the arrow keys"
      onPointerDown={down}
      onPointerMove={move}
      onPointerUp={release}
      onPointerCancel={release}
      onKeyDown={key}
    />
  );
}

/** The map of an answer with its legend, and the trial site on it if one can be tried. */
export function MapView({ search, trial }: { search: Search; trial: TrialSite | null }): JSX.Element {
  const { call, asked } = search;
  const ask = useCallback<Ask<MapRenderResponse>>(
    async (camera) => {
      const sight: MapRenderResponse = await (
        await call("look", { inquiry: asked.inquiry, camera } satisfies MapRenderRequest)
      ).json();
      await trial?.follow(call, asked, sight.view);
      return sight;
    },
    [call, asked, trial],
  );
  const rig = useRig(ask);
  const [cursor, setCursor] = useState<Pixel | null>(null);
  const { seen, shift, size } = rig;
  const drawn: Pixel = seen ? [seen.scene.width, seen.scene.height] : size;
  const [toScreen, toScene] = [carrier(drawn, shift, size), carrier(size, remainder(STILL, shift), drawn)];
  const place = (at: Pixel) => seen && trial?.move(call, asked, seen.view, { pixel: toScene(at) });
  const tried = trial?.tried;
  return (
    <>
      <div class="stage">
        <Viewer
          rig={rig}
          verb={trial ? "tries a site" : "does nothing here"}
          label={`Map. ${seen?.scene.title ?? ""}`}
          overlay={tried?.shapes.map((shape) => carried(shape, toScreen))}
          cursor={cursor}
          onAim={(gesture, by) => setCursor(by !== "mouse" && gesture ? gesture.at : null)}
          onCommit={trial ? ({ at, back }) => (back ? trial.remove() : place(at)) : undefined}
        >
          <ZoomButtons rig={rig} />
          {tried && <Handle at={toScreen(tried.pixel)} illegal={tried.fault !== null} onMove={place} />}
          {seen && trial && (
            <p class="map-readout">{tried ? tried.report.lines[0] : "Pick a spot to try a site there."}</p>
          )}
        </Viewer>
      </div>
      <ul class="map-legend" aria-label="Legend">
        {seen?.scene.legend.map(({ ink, form, text }) => (
          <li key={text}>
            <svg viewBox="-1.4 -1.4 2.8 2.8" width="14" height="14" aria-hidden="true">
              <path d={welcome.forms[form % welcome.forms.length]} fill={`var(--${ink})`} />
            </svg>
            {text}
          </li>
        ))}
      </ul>
    </>
  );
}
