/** The trial site, which stays at its place on the map while the view and the question change. */

import { useState } from "preact/hooks";
import { messageOf } from "../api";
import type { MapPlace } from "../generated/MapPlace";
import type { MapTrial } from "../generated/MapTrial";
import type { MapTrialRequest } from "../generated/MapTrialRequest";
import type { View } from "../generated/View";
import { newestOnly } from "../scene/newest";
import type { Call } from "./files";
import type { Asked } from "./inquiry";

export class TrialSite {
  /** Its shapes are in the pixels of the scene. */
  tried: MapTrial | null = null;
  problem = "";
  private readonly queue = newestOnly();
  /** Counts its removals, after which an answer on its way is void. */
  private removals = 0;

  constructor(private readonly changed: () => void) {}

  /** Moves it as soon as the server has answered for the last place. */
  move(call: Call, asked: Asked, view: View, place: MapPlace): void {
    const { removals } = this;
    this.queue(async () => {
      if (removals === this.removals) await this.measure(call, asked, view, place);
      this.changed();
    });
  }

  /** Measures it again where it stands, for a scene that is about to be shown. */
  async follow(call: Call, asked: Asked, view: View): Promise<void> {
    if (this.tried) await this.measure(call, asked, view, { point: this.tried.point });
  }

  remove(): void {
    this.removals++;
    [this.tried, this.problem] = [null, ""];
    this.changed();
  }

  private async measure(call: Call, { inquiry, wish }: Asked, view: View, place: MapPlace): Promise<void> {
    const { removals } = this;
    try {
      const tried = await (
        await call("trial", { map: inquiry.map, wish, view, place } satisfies MapTrialRequest)
      ).json();
      if (removals === this.removals) [this.tried, this.problem] = [tried, ""];
    } catch (error) {
      [this.tried, this.problem] = [null, messageOf(error)];
    }
  }
}

export function useTrialSite(): TrialSite {
  const [, setCount] = useState(0);
  return useState(() => new TrialSite(() => setCount((count) => count + 1)))[0];
}
