import type { Camera } from "../generated/Camera";
import type { Insight } from "../generated/Insight";
import type { RecordPrefix } from "../generated/RecordPrefix";
import type { PendingMove } from "./pending";

/** Kept up to date with what a view shows, so that a picture of it can be asked for. */
export interface Screen {
  current: { camera: Camera; insight?: Insight } | null;
}

/** What every way of showing a position is given. A view edits the pending move, and never judges it. */
export interface ViewProps {
  source: RecordPrefix;
  pending: PendingMove;
  /** What a solver is to add to the picture. */
  insight?: Insight;
  screen?: Screen;
}
