import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Group, PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Space } from "../generated/Space";
import { THEME_CHANGED } from "../theme";
import { discard, model, slice } from "./model";

interface Stage {
  scene: Scene;
  render: () => void;
}

/** Keeps what `build` makes in the scene, made afresh when the theme or one of `inputs` changes. */
function usePart(stage: Stage | null, build: () => Group, inputs: unknown[]): void {
  useEffect(() => {
    if (!stage) return;
    let part = new Group();
    const show = () => {
      discard(part);
      part = build();
      stage.scene.add(part);
      stage.render();
    };
    show();
    addEventListener(THEME_CHANGED, show);
    return () => {
      removeEventListener(THEME_CHANGED, show);
      discard(part);
    };
  }, [stage, ...inputs]);
}

/** The board in perspective. Dragging turns it, and the wheel zooms. */
export function Orbit({
  space,
  across,
  share,
}: {
  space: Space;
  across: number;
  share: number;
}): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [stage, setStage] = useState<Stage | null>(null);
  const [failed, setFailed] = useState(false);
  useEffect(() => {
    const element = canvas.current;
    const context = element?.getContext("webgl2", { antialias: true });
    if (!element || !context) return setFailed(true);
    const renderer = new WebGLRenderer({ canvas: element, context, alpha: true });
    const [scene, camera] = [new Scene(), new PerspectiveCamera(30, 1, 0.05, 100)];
    camera.up.set(0, 0, 1);
    camera.position.set(2.9, -5.6, 2.9);
    const controls = new OrbitControls(camera, element);
    Object.assign(controls, { minDistance: 0.5, maxDistance: 30 });
    const render = () => renderer.render(scene, camera);
    controls.addEventListener("change", render);
    controls.listenToKeyEvents(element);
    const resizes = new ResizeObserver(() => {
      renderer.setPixelRatio(devicePixelRatio);
      renderer.setSize(element.clientWidth, element.clientHeight, false);
      camera.aspect = element.clientWidth / element.clientHeight;
      camera.zoom = Math.min(1.05, camera.aspect * 1.25);
      camera.updateProjectionMatrix();
      render();
    });
    resizes.observe(element);
    setStage({ scene, render });
    return () => {
      resizes.disconnect();
      controls.dispose();
      renderer.dispose();
    };
  }, []);
  usePart(stage, () => model(space), [space]);
  usePart(stage, () => slice(across, share), [across, share]);
  if (failed) return <p class="notice">This browser has no WebGL. The slice shows the same board.</p>;
  return (
    <canvas
      ref={canvas}
      class="layer orbit"
      tabIndex={0}
      aria-label="The board in three dimensions. Drag, or hold Shift with the arrows, to turn it."
    />
  );
}
