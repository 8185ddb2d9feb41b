import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { RegionsStage } from "../space/RegionsStage";
import { FlatView } from "./FlatView";
import type { StageProps } from "./props";

/** The dimension of a record of regions. Anything else, even text that is no record, has none. */
function regionsDimension(record: string): number | null {
  try {
    const { game, dimension = 2 } = JSON.parse(record).rules;
    return game === "regions" && Number.isInteger(dimension) ? dimension : null;
  } catch {
    return null;
  }
}

/** Chooses how a position is shown. */
export function Stage(props: StageProps): JSX.Element {
  const { record } = props.source;
  const dimension = useMemo(() => regionsDimension(record), [record]);
  if (dimension) return <RegionsStage key={dimension} dimension={dimension} {...props} />;
  return (
    <div class="stage">
      <FlatView {...props} />
    </div>
  );
}
