import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { RegionsStage } from "../space/RegionsStage";
import { FlatView } from "./FlatView";
import { rulesOf } from "./position";
import type { ViewProps } from "./props";

/** Chooses how a position is shown. */
export function Stage(props: ViewProps): JSX.Element {
  const { record } = props.source;
  const { game, dimension = 2 } = useMemo(() => rulesOf(record), [record]);
  if (game === "regions" && typeof dimension === "number" && Number.isInteger(dimension) && dimension !== 0)
    return <RegionsStage key={dimension} dimension={dimension} {...props} />;
  return <FlatView {...props} />;
}
