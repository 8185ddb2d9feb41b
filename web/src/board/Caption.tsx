import type { JSX } from "preact";
import type { Scene } from "../generated/Scene";

/** What a solver says of the scene, with the key to what it has marked. */
export function Caption({ scene: { title, legend } }: { scene: Scene }): JSX.Element | null {
  if (!title) return null;
  const marked = legend.filter((key) => key.ink === "accent");
  return (
    <p class="caption" role="status">
      <b>{title}.</b> {marked.map((key) => `Shaded: ${key.text}.`).join(" ")}
    </p>
  );
}
