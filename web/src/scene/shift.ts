/** A pan and zoom in pixels, about the middle of the screen: the offset p goes to `zoom` · p + `pan`. */

export type Pixel = [number, number];

export interface Shift {
  zoom: number;
  pan: Pixel;
}

export const STILL: Shift = { zoom: 1, pan: [0, 0] };

export function compose(first: Shift, then: Shift): Shift {
  const moved = (axis: 0 | 1) => first.pan[axis] * then.zoom + then.pan[axis];
  return { zoom: first.zoom * then.zoom, pan: [moved(0), moved(1)] };
}

/** What is left of `whole` once its start, `done`, has been made. */
export function remainder(whole: Shift, done: Shift): Shift {
  const zoom = whole.zoom / done.zoom;
  return { zoom, pan: [whole.pan[0] - done.pan[0] * zoom, whole.pan[1] - done.pan[1] * zoom] };
}

/** A zoom that leaves one pixel of a screen of this size where it is. */
export function zoomAbout([x, y]: Pixel, zoom: number, [width, height]: Pixel): Shift {
  return { zoom, pan: [(x - width / 2) * (1 - zoom), (y - height / 2) * (1 - zoom)] };
}
