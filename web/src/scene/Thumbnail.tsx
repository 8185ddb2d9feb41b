import type { JSX } from "preact";
import { useCallback } from "preact/hooks";
import { api } from "../api";
import type { RenderRequest } from "../generated/RenderRequest";
import type { RenderResponse } from "../generated/RenderResponse";
import type { Shape } from "../generated/Shape";
import { useRunningAnswer } from "../hooks";
import { Canvas } from "./Canvas";
import { STILL } from "./shift";

/** The size at which a thumbnail's scene is drawn, before it is scaled to its box. */
const [WIDTH, HEIGHT] = [440, 330];

function scaled(shape: Shape, by: number): Shape {
  if (shape.shape === "lines") return { ...shape, width: shape.width * by };
  return shape.shape === "area" ? shape : { ...shape, size: shape.size * by };
}

/** A still picture of a record's last position, `width` pixels across at most. */
export function Thumbnail({ record, width = WIDTH }: { record: string; width?: number }): JSX.Element {
  const camera = { view: null, ...STILL, width: WIDTH, height: HEIGHT };
  const look = JSON.stringify({ source: { record, at: null }, camera, follow: true } satisfies RenderRequest);
  const answer = useRunningAnswer(
    useCallback((signal) => api<RenderResponse>("look", new Blob([look]), signal), [look]),
  );
  const zoom = width / WIDTH;
  const shapes = answer?.scene.shapes.map((shape) => scaled(shape, Math.min(1, zoom * 1.3))) ?? [];
  return (
    <div class="thumbnail" style={{ maxWidth: `${width}px` }} aria-hidden="true">
      <Canvas layers={[{ shapes, size: [WIDTH, HEIGHT], shift: "fit" }]} />
    </div>
  );
}
