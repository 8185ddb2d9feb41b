/** Turns a mouse, fingers and keys into gestures, pans and zooms. It knows no game. */

import type { Gesture } from "../generated/Gesture";
import { type Pixel, type Shift, zoomAbout } from "./shift";

/** What dragging does: `aim` moves the point in hand, and `line` draws from where it began. */
export type DragUse = "pan" | "aim" | "line";

export type Device = "mouse" | "touch" | "keys";

export interface Listener {
  size: Pixel;
  mouseDrag: DragUse;
  touchDrag: DragUse;
  move(shift: Shift): void;
  fit(): void;
  /** The gesture in hand. */
  aim(gesture: Gesture | null, by: Device): void;
  /** `again` marks the second click of a double click, and a key that repeats because it is held. */
  commit(gesture: Gesture, by: Device, again: boolean): void;
}

/** A press that moves less than this is a tap. */
const SLOP = 6;
/** A dragging finger aims this far above itself, so as not to hide the point. */
const LIFT = 64;
const ARROWS: Record<string, Pixel> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const distance = (a: Pixel, b: Pixel): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
const deviceOf = (event: PointerEvent): Device => (event.pointerType === "touch" ? "touch" : "mouse");
const tap = (at: Pixel, back = false): Gesture => ({ at, from: null, back });

export class Input {
  private readonly pointers = new Map<number, Pixel>();
  private press: { from: Pixel; use: DragUse; dragged: boolean; again?: boolean } | null = null;
  private cursor: Pixel | null = null;
  private anchor: Pixel | null = null;

  constructor(public to: Listener) {}

  private static place(event: MouseEvent): Pixel {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  private gesture(event: PointerEvent): Gesture {
    const [x, y] = Input.place(event);
    if (!this.press?.dragged) return tap([x, y], event.shiftKey || event.button === 2);
    if (this.press.use === "line") return { at: [x, y], from: this.press.from, back: false };
    return tap([x, event.pointerType === "touch" ? y - LIFT : y]);
  }

  down = (event: PointerEvent): void => {
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, Input.place(event));
    const touch = event.pointerType === "touch";
    const use = touch ? this.to.touchDrag : event.button !== 0 || event.shiftKey ? "pan" : this.to.mouseDrag;
    this.press = this.pointers.size === 1 ? { from: Input.place(event), use, dragged: false } : null;
    if (!this.press) this.to.aim(null, deviceOf(event));
  };

  /** Pointer events do not count clicks. The mouse event that follows `down` does. */
  count = (event: MouseEvent): void => {
    if (this.press) this.press.again = event.detail > 1;
  };

  move = (event: PointerEvent): void => {
    const [at, before] = [Input.place(event), this.pointers.get(event.pointerId)];
    const touch = event.pointerType === "touch";
    if (before && this.press)
      this.press.dragged ||= distance(at, this.press.from) > (touch ? 2 * SLOP : SLOP);
    if (before && this.press?.dragged === false) return;
    if (before) this.pointers.set(event.pointerId, at);
    const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (before && other) {
      const middle: Pixel = [(before[0] + other[0]) / 2, (before[1] + other[1]) / 2];
      const zoom = Math.max(distance(at, other), 1) / Math.max(distance(before, other), 1);
      const { pan } = zoomAbout(middle, zoom, this.to.size);
      this.to.move({ zoom, pan: [pan[0] + (at[0] - before[0]) / 2, pan[1] + (at[1] - before[1]) / 2] });
    } else if (before && this.press?.use === "pan") {
      this.to.move({ zoom: 1, pan: [at[0] - before[0], at[1] - before[1]] });
    } else if (this.press || !before) {
      this.to.aim(this.gesture(event), deviceOf(event));
    }
  };

  up = (event: PointerEvent): void => {
    const { press } = this;
    const tooShort =
      press?.dragged && press.use === "line" && distance(Input.place(event), press.from) <= SLOP;
    if (press && !tooShort && !(press.dragged && press.use === "pan") && event.button !== 1) {
      this.to.commit(this.gesture(event), deviceOf(event), Boolean(press.again) && !press.dragged);
    }
    this.cancel(event);
  };

  cancel = (event: PointerEvent): void => {
    this.pointers.delete(event.pointerId);
    this.press = null;
  };

  leave = (event: PointerEvent): void => {
    if (event.pointerType !== "touch") this.to.aim(null, "mouse");
  };

  wheel = (event: WheelEvent): void => {
    event.preventDefault();
    // A trackpad's pinch arrives as a wheel with Ctrl held, in small steps.
    const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 5 : 1);
    const zoom = Math.exp(-Math.max(-300, Math.min(300, pixels)) / 400);
    this.to.move(zoomAbout(Input.place(event), zoom, this.to.size));
  };

  key = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey) return;
    const { size } = this.to;
    const at = this.cursor ?? [size[0] / 2, size[1] / 2];
    const from = this.anchor && distance(this.anchor, at) > 0 ? this.anchor : null;
    const arrow = ARROWS[event.key];
    if (arrow) this.step(at, arrow, event.altKey ? 1 : event.shiftKey ? 60 : 12);
    else if (event.key === " ") this.anchor = this.to.mouseDrag === "line" && !this.anchor ? at : null;
    else if (["+", "=", "-"].includes(event.key))
      this.to.move(zoomAbout(at, event.key === "-" ? 0.5 : 2, size));
    else if (event.key === "0") this.to.fit();
    else if (["Enter", "Backspace", "Escape"].includes(event.key)) this.anchor = this.press = null;
    else return;
    event.preventDefault();
    if (event.key === "Escape") this.to.aim(null, "keys");
    else if (event.key === "Enter") this.to.commit({ at, from, back: false }, "keys", event.repeat);
    else if (event.key === "Backspace") this.to.commit(tap(at, true), "keys", event.repeat);
    else if (arrow || event.key === " ")
      this.to.aim({ at: this.cursor ?? at, from: this.anchor, back: false }, "keys");
  };

  /** Moves the keyboard's cursor, and the board instead once the cursor is at its edge. */
  private step(at: Pixel, [dx, dy]: Pixel, length: number): void {
    const wanted: Pixel = [at[0] + dx * length, at[1] + dy * length];
    const inside = (axis: 0 | 1) => Math.max(8, Math.min(this.to.size[axis] - 8, wanted[axis]));
    this.cursor = [inside(0), inside(1)];
    const pan: Pixel = [this.cursor[0] - wanted[0], this.cursor[1] - wanted[1]];
    if (pan[0] || pan[1]) this.to.move({ zoom: 1, pan });
  }
}
