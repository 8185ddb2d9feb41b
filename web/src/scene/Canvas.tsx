import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { THEME_CHANGED } from "../theme";
import { type Layer, paint } from "./paint";

/** A canvas that fills its parent and keeps its layers painted. When `moment` changes, the old picture fades out. */
export function Canvas({ layers, moment }: { layers: Layer[]; moment?: unknown }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const fading = useRef<HTMLCanvasElement>(null);
  const shown = useRef({ layers, moment });
  useLayoutEffect(() => {
    const isNew = moment !== shown.current.moment && !matchMedia("(prefers-reduced-motion)").matches;
    if (isNew && fading.current) {
      paint(fading.current, shown.current.layers);
      fading.current.animate({ opacity: [1, 0] }, { duration: 260, easing: "ease-out" });
    }
    shown.current = { layers, moment };
    if (canvas.current) paint(canvas.current, layers);
  });
  useEffect(() => {
    const repaint = () => canvas.current && paint(canvas.current, shown.current.layers);
    const resizes = new ResizeObserver(repaint);
    if (canvas.current) resizes.observe(canvas.current);
    addEventListener(THEME_CHANGED, repaint);
    return () => {
      resizes.disconnect();
      removeEventListener(THEME_CHANGED, repaint);
    };
  }, []);
  return (
    <>
      <canvas ref={canvas} class="layer" />
      {moment !== undefined && <canvas ref={fading} class="layer fading" />}
    </>
  );
}
