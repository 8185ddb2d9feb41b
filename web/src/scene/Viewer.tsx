import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Gesture } from "../generated/Gesture";
import type { Shape } from "../generated/Shape";
import { Canvas } from "./Canvas";
import { type DragUse, Input, type Listener } from "./input";
import type { Lens } from "./lens";
import type { Rig } from "./rig";
import { type Pixel, STILL } from "./shift";
import "./viewer.css";

interface Props {
  rig: Rig;
  label: string;
  /** What Enter does, for the help on keys. */
  verb?: string;
  /** Shapes over the scene, in the pixels of the screen as it is now. */
  overlay?: Shape[];
  /** Where to draw a cursor, for keys and fingers. */
  cursor?: Pixel | null;
  /** It bends the scene and the overlay. Gestures stay in the pixels of the screen. */
  lens?: Lens;
  mouseDrag?: DragUse;
  touchDrag?: DragUse;
  onAim?: (gesture: Gesture | null, cursor: boolean) => void;
  onCommit?: (gesture: Gesture, touch: boolean) => void;
  /** Notes and buttons that float over the picture. */
  children?: ComponentChildren;
}

function crosshair([x, y]: Pixel): Shape {
  const arm = (dx: number, dy: number): Pixel[] => [14, 26].map((reach) => [x + dx * reach, y + dy * reach]);
  const paths = [arm(1, 0), arm(-1, 0), arm(0, 1), arm(0, -1)];
  return { shape: "lines", paths, ink: "text", width: 2, opacity: 0.8, dashed: false };
}

/** A scene that can be panned, zoomed and pointed at. It fills its parent. */
export function Viewer(props: Props): JSX.Element {
  const { rig, overlay = [], cursor, lens } = props;
  const listener: Listener = {
    size: rig.size,
    mouseDrag: props.mouseDrag ?? "pan",
    touchDrag: props.touchDrag ?? "pan",
    move: (shift) => rig.move(shift),
    fit: () => rig.fit(),
    aim: (gesture, needsCursor) => props.onAim?.(gesture, needsCursor),
    commit: (gesture, touch) => props.onCommit?.(gesture, touch),
  };
  const [input] = useState(() => new Input(listener));
  input.to = listener;
  const [surface, keysId] = [useRef<HTMLDivElement>(null), useId()];
  useLayoutEffect(() => {
    const resizes = new ResizeObserver(([entry]) => {
      if (entry) rig.resize([Math.round(entry.contentRect.width), Math.round(entry.contentRect.height)]);
    });
    if (surface.current) resizes.observe(surface.current);
    return () => resizes.disconnect();
  }, [rig, surface]);
  const scene = rig.seen?.scene;
  const zoomBy = (zoom: number) => () => rig.move({ zoom, pan: [0, 0] });
  return (
    <div class="viewer">
      <div
        ref={surface}
        class={props.onCommit ? "surface aiming" : "surface"}
        role="application"
        aria-label={props.label}
        aria-describedby={keysId}
        aria-busy={!scene}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the keys, so it must take the focus
        tabIndex={0}
        onPointerDown={input.down}
        onPointerMove={input.move}
        onPointerUp={input.up}
        onPointerCancel={input.cancel}
        onPointerLeave={input.leave}
        onWheel={input.wheel}
        onKeyDown={input.key}
        onContextMenu={(event) => event.preventDefault()}
      >
        {scene && (
          <Canvas
            moment={rig.answered}
            layers={[
              { shapes: scene.shapes, size: [scene.width, scene.height], shift: rig.shift, lens },
              { shapes: overlay, size: rig.size, shift: STILL, lens },
              { shapes: cursor ? [crosshair(cursor)] : [], size: rig.size, shift: STILL },
            ]}
          />
        )}
      </div>
      <p id={keysId} class="keys">
        Arrows move the cursor, faster with Shift. Enter {props.verb ?? "plays"}.{" "}
        {listener.mouseDrag === "line" && "Space starts a boundary. "}+ and − zoom, and 0 shows everything.
      </p>
      <div class="zoom">
        <button type="button" onClick={zoomBy(2)} aria-label="Zoom in" title="Zoom in">
          +
        </button>
        <button type="button" onClick={zoomBy(0.5)} aria-label="Zoom out" title="Zoom out">
          −
        </button>
        <button type="button" onClick={() => rig.fit()} aria-label="Show everything" title="Show everything">
          <svg viewBox="0 0 16 16" width="14" height="14" aria-hidden="true">
            <path
              d="M1 6V1h5M10 1h5v5M15 10v5h-5M6 15H1v-5"
              fill="none"
              stroke="currentColor"
              stroke-width="2"
            />
          </svg>
        </button>
      </div>
      {rig.problem && (
        <p class="notice bad" role="alert">
          {rig.problem}
        </p>
      )}
      {props.children}
    </div>
  );
}
