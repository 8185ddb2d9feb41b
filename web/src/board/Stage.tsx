import type { JSX } from "preact";
import { FlatView } from "./FlatView";
import type { ViewProps } from "./props";

/** Chooses how a position is shown. */
export function Stage(props: ViewProps): JSX.Element {
  return (
    <div class="stage">
      <FlatView {...props} />
    </div>
  );
}
