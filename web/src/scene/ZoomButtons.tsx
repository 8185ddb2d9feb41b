import type { JSX } from "preact";
import type { Rig } from "./rig";

export function ZoomButtons({ rig }: { rig: Rig }): JSX.Element {
  const zoomBy = (zoom: number) => () => rig.move({ zoom, pan: [0, 0] });
  return (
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
  );
}
