/**
 * A camera on scenes that the server draws. The last scene is panned and zoomed at once, while the
 * next is on its way. The view itself is exact, and opaque here.
 */

import { useEffect, useReducer, useState } from "preact/hooks";
import { isPassing, messageOf } from "../api";
import type { Camera } from "../generated/Camera";
import type { Scene } from "../generated/Scene";
import type { View } from "../generated/View";
import { newestOnly } from "./newest";
import { compose, type Pixel, remainder, type Shift, STILL } from "./shift";

export interface Seen {
  scene: Scene;
  view: View;
}

/** `follow` is true until the person has panned or zoomed. */
export type Ask<T> = (camera: Camera, follow: boolean) => Promise<T>;

export class Rig<T extends Seen = Seen> {
  seen: T | null = null;
  /** The request that `seen` answers. */
  answered: unknown = null;
  /** How the screen has moved since `seen` was drawn. */
  shift = STILL;
  size: Pixel = [0, 0];
  problem = "";
  /** Counts the person's pans and zooms, after each of which pixels mean something else. */
  moves = 0;
  private ask: Ask<T> | null = null;
  private follow = true;
  private refit = true;
  private readonly queue = newestOnly();

  constructor(private readonly changed: () => void) {}

  /** What is on the screen now. */
  get camera(): Camera {
    return { view: this.seen?.view ?? null, ...this.shift, width: this.size[0], height: this.size[1] };
  }

  show(ask: Ask<T> | null): void {
    this.ask = ask;
    this.refresh();
  }

  move(shift: Shift): void {
    this.shift = compose(this.shift, shift);
    this.follow = this.refit = false;
    this.moves++;
    this.changed();
    this.refresh();
  }

  fit(): void {
    this.follow = this.refit = true;
    this.moves++;
    this.refresh();
  }

  /** Shows everything again, unless the person has chosen a view. */
  reframe(): void {
    if (this.follow) this.fit();
  }

  resize(size: Pixel): void {
    this.size = size;
    if (this.follow) this.fit();
    else this.move(STILL);
  }

  private refresh(): void {
    this.queue(async () => {
      const { ask, shift, refit, camera } = this;
      if (!ask || Math.min(...this.size) < 1) return;
      this.refit = false;
      try {
        this.seen = await ask(refit ? { ...camera, view: null } : camera, this.follow);
        this.shift = remainder(this.shift, shift);
        this.answered = ask;
        this.problem = "";
      } catch (error) {
        if (isPassing(error)) setTimeout(() => this.refresh(), 1000);
        this.refit ||= refit;
        this.problem = messageOf(error);
      }
      this.changed();
    });
  }
}

/** A rig that asks again whenever `ask`, which must be memoised, changes. */
export function useRig<T extends Seen>(ask: Ask<T>): Rig<T> {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const [rig] = useState(() => new Rig<T>(() => redraw(0)));
  useEffect(() => {
    rig.show(ask);
    return () => rig.show(null);
  }, [rig, ask]);
  return rig;
}
