import type { ComponentChildren, JSX } from "preact";
import type { Scene } from "../generated/Scene";
import type { Rig } from "../scene/rig";
import { ZoomButtons } from "../scene/ZoomButtons";

/** What a solver says of the scene, with the key to what it has marked. */
function Caption({ scene }: { scene: Scene | null }): JSX.Element {
  const marked = scene?.legend.filter((key) => key.ink === "accent") ?? [];
  return (
    <p class="caption" role="status">
      {scene?.title && <b>{scene.title}. </b>}
      {marked.map((key) => `Shaded: ${key.text}.`).join(" ")}
    </p>
  );
}

interface Props {
  rig: Rig;
  tools?: ComponentChildren;
  /** A solver's scene, to be put in words. With `null` one is on its way, and its room is kept. */
  captioned?: Scene | null;
  /** The viewer. */
  children: ComponentChildren;
}

/** A viewer with its buttons and its caption, which on a small screen leave all of it uncovered. */
export function Pane({ rig, tools, captioned, children }: Props): JSX.Element {
  return (
    <div class="pane">
      <div class="pane-bar">
        <div class="tools">{tools}</div>
        <ZoomButtons rig={rig} />
      </div>
      <div class="stage">{children}</div>
      {captioned !== undefined && <Caption scene={captioned} />}
    </div>
  );
}
