/** The columns of one layer, by what each holds. */

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Select } from "./controls";
import { COLUMNS, type ColumnRole, inRole, type Layer, lacksWeights, type NamedColumns } from "./layers";
import { Name } from "./Name";
import type { Session } from "./session";

const TITLES: Record<ColumnRole, string> = {
  x: "Longitude or x",
  y: "Latitude or y",
  geometry: "Place in one cell",
  id: "Ids",
  name: "Names",
  owner: "Owners",
  weight: "Weights",
  size: "Sizes",
  demand: "From",
  site: "To",
  cost: "Cost",
};

/** A place is in two columns or in one, so naming either kind takes back the other. */
const EXCLUDES: Partial<Record<ColumnRole, NamedColumns>> = {
  x: { geometry: null },
  y: { geometry: null },
  geometry: { x: null, y: null },
};

interface Props {
  session: Session;
  layer: Layer;
}

/** The column that is taken when none is named. */
function usual({ survey, columns }: Layer, column: ColumnRole): string | null {
  const taken: NamedColumns = { ...survey?.taken, ...survey?.taken_costs };
  const isExcluded = Object.keys(EXCLUDES[column] ?? {}).some((other) => columns[other as ColumnRole]);
  return isExcluded ? null : (taken[column] ?? null);
}

export function ColumnField({ session, layer, column }: Props & { column: ColumnRole }): JSX.Element {
  const found = usual(layer, column);
  const names = [...new Set(layer.survey?.columns)].filter(Boolean);
  return (
    <Select
      title={TITLES[column]}
      value={layer.columns[column] ?? null}
      options={[
        { value: null, text: found === null ? "None found" : `${found} (auto)` },
        ...names.map((name) => ({ value: name, text: name })),
      ]}
      onValue={(name) => session.nameColumns(layer, { ...EXCLUDES[column], [column]: name })}
    />
  );
}

function lacksColumns(layers: Layer[], layer: Layer): boolean {
  if (layer.role === "costs") return !layer.survey?.taken_costs.cost;
  return lacksWeights(layer) || (!layer.survey?.is_placed && !inRole(layers, "costs"));
}

export function ColumnFields({ session, layer }: Props): JSX.Element | null {
  const { survey, role } = layer;
  // Naming the column that was lacking does not fold the fields away.
  const startsOpen = useMemo(() => lacksColumns(session.study.layers, layer), [survey, role]);
  if (!survey || role === "unknown" || role === "unused" || survey.columns.length === 0) return null;
  const hasShapes = survey.is_placed && !survey.taken.x && !survey.taken.geometry;
  const columns = COLUMNS[role]?.filter((column) => !(hasShapes && column in EXCLUDES));
  if (!columns) return null;
  const inUse = new Set(columns.flatMap((column) => layer.columns[column] ?? usual(layer, column) ?? []));

  return (
    <details open={startsOpen}>
      <summary>Columns{inUse.size > 0 && <Name text={`: ${[...inUse].join(", ")}`} />}</summary>
      <div class="map-fields">
        {columns.map((column) => (
          <ColumnField key={column} session={session} layer={layer} column={column} />
        ))}
      </div>
    </details>
  );
}
