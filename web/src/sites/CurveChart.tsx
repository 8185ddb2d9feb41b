import type { JSX } from "preact";
import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Problem } from "../Forms";
import type { MapCurveRequest } from "../generated/MapCurveRequest";
import type { Scene } from "../generated/Scene";
import { useAnswer } from "../hooks";
import { Canvas } from "../scene/Canvas";
import type { Search } from "./search";

/** The objective against the number of new sites, drawn for the width that it has. */
export function CurveChart({ search: { call, asked } }: { search: Search }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const resizes = new ResizeObserver(([entry]) => entry && setWidth(Math.round(entry.contentRect.width)));
    if (box.current) resizes.observe(box.current);
    return () => resizes.disconnect();
  }, []);
  const ask = useCallback(
    async (signal: AbortSignal): Promise<Scene | null> => {
      const request: MapCurveRequest = { inquiry: asked.inquiry, width };
      return width > 0 ? (await call("curve", request, signal)).json() : null;
    },
    [call, asked, width],
  );
  const { answer: scene, problem } = useAnswer(ask);
  return (
    <>
      <div
        ref={box}
        class="map-curve"
        role="img"
        aria-label="Chart of the table above"
        aria-busy={!scene}
        style={{ height: `${scene?.height ?? 0}px` }}
      >
        {scene && (
          <Canvas layers={[{ shapes: scene.shapes, size: [scene.width, scene.height], shift: "fit" }]} />
        )}
      </div>
      <Problem text={problem} />
    </>
  );
}
