import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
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
  onAim?: Listener["aim"];
  onCommit?: Listener["commit"];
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
    aim: (...aimed) => props.onAim?.(...aimed),
    commit: (...made) => props.onCommit?.(...made),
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
        onMouseDown={input.count}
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
      {rig.problem && (
        <p class="notice bad" role="alert">
          {rig.problem}
        </p>
      )}
      {props.children}
    </div>
  );
}
