/** Ways of bending an endless flat scene into the screen. They change how it is painted, never what it is. */

import type { Gesture } from "../generated/Gesture";
import type { Shape } from "../generated/Shape";
import type { Pixel } from "./shift";

/** Both directions work on offsets from the middle of the screen. `radius` is that of the disc that fits it. */
export interface Lens {
  bend(flat: Pixel, radius: number): Pixel;
  /** `null` where the screen shows no part of the plane. */
  unbend(seen: Pixel, radius: number): Pixel | null;
  /** What stands for infinity. */
  horizon(radius: number): Shape[];
}

export const radiusOf = (size: Pixel): number => Math.min(...size) / 2 - 14;

const label = (at: Pixel): Shape => ({
  shape: "label",
  at,
  text: "∞",
  size: 20,
  ink: "muted",
  anchor: "middle",
  bold: false,
});

/** The plane seen from the middle of a sphere that rests on it. Lines become great circles, and the rim is infinity. */
export const SPHERE: Lens = {
  bend([x, y], radius) {
    const scale = radius / Math.hypot(x, y, radius);
    return [x * scale, y * scale];
  },
  unbend([x, y], radius) {
    const height = 1 - (Math.hypot(x, y) / radius) ** 2;
    return height > 1e-4 ? [x / Math.sqrt(height), y / Math.sqrt(height)] : null;
  },
  horizon: (radius) => [
    { shape: "mark", at: [0, 0], form: 0, size: radius, ink: "muted", filled: false },
    label([0.71 * radius + 14, 0.71 * radius + 14]),
  ],
};

const [BAND, RING] = [26, 0.84];

/** The line wound once round a circle, whose top is infinity. */
export const CIRCLE: Lens = {
  bend([x, y], radius) {
    const [angle, out] = [2 * Math.atan(x / radius), RING * radius + BAND * Math.tanh(y / BAND)];
    return [out * Math.sin(angle), out * Math.cos(angle)];
  },
  unbend: ([x, y], radius) =>
    Math.hypot(x, y) > radius / 3 ? [radius * Math.tan(Math.atan2(x, y) / 2), 0] : null,
  horizon: (radius) => [label([0, -RING * radius - BAND - 14])],
};

/** A path through a lens, in steps short enough to look curved. */
export function bent(path: Pixel[], bend: (flat: Pixel) => Pixel): Pixel[] {
  const out = path.slice(0, 1).map(bend);
  const walk = (from: Pixel, to: Pixel, depth: number, share = 0.5): void => {
    const middle: Pixel = [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
    const [a, m, b] = [bend(from), bend(middle), bend(to)];
    const length = Math.hypot(m[0] - a[0], m[1] - a[1]) + Math.hypot(m[0] - b[0], m[1] - b[1]);
    if (depth > 24 || (depth > 0 && length < 16)) return void out.push(b);
    walk(from, middle, depth + 1);
    walk(middle, to, depth + 1);
  };
  path.reduce((from, to) => {
    // Both ends of a long edge may be near infinity, so it is first cut where it is nearest.
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    walk(from, to, 0, Math.min(1, Math.max(0, -(from[0] * dx + from[1] * dy) / (dx * dx + dy * dy || 1))));
    return to;
  }, path[0] ?? [0, 0]);
  return out;
}

/** A gesture on a screen of this size as one on the flat scene, unless it is off the plane. */
export function unbent(gesture: Gesture, lens: Lens | undefined, size: Pixel): Gesture | null {
  if (!lens) return gesture;
  const flat = ([x, y]: Pixel): Pixel | null => {
    const offset = lens.unbend([x - size[0] / 2, y - size[1] / 2], radiusOf(size));
    return offset && [offset[0] + size[0] / 2, offset[1] + size[1] / 2];
  };
  const [at, from] = [flat(gesture.at), gesture.from && flat(gesture.from)];
  return at && (from || !gesture.from) ? { ...gesture, at, from } : null;
}
