/** The server's polygons as three.js objects, in the cube from −1 to 1. */

import {
  BoxGeometry,
  BufferGeometry,
  CanvasTexture,
  DoubleSide,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineLoop,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  Sprite,
  SpriteMaterial,
  SRGBColorSpace,
  Vector3,
} from "three";
import type { Space } from "../generated/Space";
import { colour } from "../scene/paint";
import { welcome } from "../welcome";

type Spot = [number, number, number];

const through = (spots: Spot[]) =>
  new BufferGeometry().setFromPoints(spots.map((spot) => new Vector3(...spot)));

/** A convex polygon, tinted and outlined. */
function polygon(ring: Spot[], ink: string, fill: number, outline: number): Object3D[] {
  const fan = ring.slice(2).flatMap((_, index) => [0, index + 1, index + 2]);
  const look = { color: colour(ink), transparent: true, depthWrite: false };
  return [
    new Mesh(
      through(ring).setIndex(fan),
      new MeshBasicMaterial({ ...look, opacity: fill, side: DoubleSide }),
    ),
    new LineLoop(through(ring), new LineBasicMaterial({ ...look, opacity: outline })),
  ];
}

/** A mark and its text, which face the viewer and keep their size. */
function badge(at: Spot, ink: string, text: string, form?: number): Sprite {
  const canvas = Object.assign(document.createElement("canvas"), { width: 128, height: 128 });
  const pen = canvas.getContext("2d");
  if (pen) {
    pen.fillStyle = colour(ink);
    pen.font = "600 30px system-ui, sans-serif";
    pen.fillText(text, form === undefined ? 54 : 86, form === undefined ? 74 : 44);
    pen.setTransform(19, 0, 0, 19, 64, 64);
    Object.assign(pen, { strokeStyle: colour("paper"), lineWidth: 0.4 });
    const path = new Path2D(form === undefined ? "" : welcome.forms[form % welcome.forms.length]);
    pen.stroke(path);
    pen.fill(path);
  }
  const map = Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
  const sprite = new Sprite(new SpriteMaterial({ map, sizeAttenuation: false, depthTest: false }));
  sprite.position.set(...at);
  sprite.scale.setScalar(0.052);
  sprite.renderOrder = 1;
  return sprite;
}

export function model({ solid, points }: Space): Group {
  const cube = new LineSegments(
    new EdgesGeometry(new BoxGeometry(2, 2, 2)),
    new LineBasicMaterial({ color: colour("faint") }),
  );
  const names = [
    badge([0, -1.15, -1.15], "muted", "x"),
    badge([1.15, 0, -1.15], "muted", "y"),
    badge([-1.15, -1.15, 0], "muted", "z"),
  ];
  const group = new Group().add(cube, ...names);
  if (!solid) return group;
  for (const ring of solid.boundaries) group.add(...polygon(ring, "text", 0.035, 0.45));
  for (const [seat, faces] of solid.held) {
    for (const ring of faces) group.add(...polygon(ring, `seat-${seat % 8}`, 0.11, 0.5));
  }
  for (const [index, at] of solid.points.entries()) {
    const seat = points[index]?.[0] ?? 0;
    // A plumb line to the floor shows how deep the point stands.
    const plumb = polygon([at, [at[0], at[1], -1]], `seat-${seat % 8}`, 0, 0.25);
    group.add(badge(at, `seat-${seat % 8}`, String(index + 1), seat), ...plumb);
  }
  const [first, second] = solid.ghost;
  if (first) group.add(...(second ? polygon(solid.ghost, "text", 0.2, 1) : [badge(first, "accent", "", 0)]));
  return group;
}

/** The slice at right angles to an axis. */
export function slice(across: number, share: number): Group {
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map((corner) => corner.toSpliced(across, 0, share) as Spot);
  return new Group().add(...polygon(corners, "accent", 0.12, 1));
}

/** Takes a group out of its scene, and frees what it holds on the graphics card. */
export function discard(group: Group): void {
  group.removeFromParent();
  for (const object of group.children as Mesh<BufferGeometry, MeshBasicMaterial>[]) {
    if (!(object instanceof Sprite)) object.geometry.dispose();
    object.material.map?.dispose();
    object.material.dispose();
  }
}
