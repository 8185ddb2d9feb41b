/** The layers with their roles and columns, and the questions about those whose role is unknown. */

import type { JSX } from "preact";

import { ColumnFields } from "./ColumnFields";
import { type Option, Options, Select } from "./controls";
import { inRole, type Layer, ROLES, titleOf } from "./layers";
import { Fault, Name } from "./Name";
import type { Session } from "./session";

/** How many of a file's columns a question about it lists. */
const LISTED = 8;

interface Props {
  session: Session;
  layer: Layer;
}

/** For a file of several layers or sheets. */
function LayerPicker({ session, layer }: Props): JSX.Element | null {
  const { survey, readsWhole } = layer;
  if (!survey || survey.layers.length === 0) return null;
  const names = [...(readsWhole ? [null] : []), ...survey.layers];
  return (
    <div class="with-button">
      <Select
        title="Layer or sheet"
        value={survey.layer}
        options={names.map((name) => ({ value: name, text: name ?? "All" }))}
        onValue={(name) => session.pick(layer, name)}
      />
      <button type="button" onClick={() => session.repeat(layer)} title="Use one more layer of this file">
        Add another
      </button>
    </div>
  );
}

export function RoleQuestion({ session, layer }: Props): JSX.Element | null {
  const { survey } = layer;
  if (!survey || layer.role !== "unknown") return null;
  const columns = survey.columns.slice(0, LISTED).join(", ") + (survey.columns.length > LISTED ? ", …" : "");
  return (
    <section class="callout map-role" aria-label={`What is ${titleOf(layer)}?`}>
      <h2>
        What is <Name text={titleOf(layer)} />?
      </h2>
      {columns && (
        <p class="map-small">
          Its columns are <Name text={columns} />.
        </p>
      )}
      <LayerPicker session={session} layer={layer} />
      <div class="map-roles">
        {survey.roles.map((role) => {
          const holder = inRole(session.study.layers, role);
          return (
            <button key={role} type="button" onClick={() => session.setRole(layer, role)}>
              {ROLES[role].title}
              <span class="map-small">
                {holder ? <Name text={`in place of ${titleOf(holder)}`} /> : ROLES[role].meaning}
              </span>
            </button>
          );
        })}
        <button type="button" onClick={() => session.setRole(layer, "unused")}>
          Not used
          <span class="map-small">leave it out for now</span>
        </button>
      </div>
    </section>
  );
}

function LayerItem({ session, layer }: Props): JSX.Element {
  const [title, { survey, uploads }] = [titleOf(layer), layer];
  const companions = uploads.slice(1).map(({ file }) => file.name.slice(file.name.lastIndexOf(".")));
  const roles: Option<Layer["role"]>[] = [
    ...(layer.role === "unknown" ? [{ value: layer.role, text: "Choose…", disabled: true }] : []),
    ...(survey?.roles ?? []).map((role) => ({ value: role, text: ROLES[role].title })),
    { value: "unused", text: "Not used" },
  ];
  return (
    <li aria-label={title}>
      <div class="map-layer">
        <span class="map-name">
          <Name text={title} />{" "}
          {companions.length > 0 && <span class="map-small">with {companions.join(" ")}</span>}
        </span>
        {survey && (
          <Options
            label={`Use of ${title}`}
            value={layer.role}
            options={roles}
            onValue={(role) => session.setRole(layer, role)}
          />
        )}
        <button
          type="button"
          class="quiet"
          aria-label={`Remove ${title}`}
          onClick={() => session.remove(layer)}
        >
          ×
        </button>
      </div>
      <Fault text={layer.problem} />
      {layer.role !== "unknown" && <LayerPicker session={session} layer={layer} />}
      <ColumnFields session={session} layer={layer} />
    </li>
  );
}

export function LayerList({ session }: { session: Session }): JSX.Element {
  return (
    <ul class="map-layers">
      {session.study.layers.map((layer) => (
        <LayerItem key={layer.key} session={session} layer={layer} />
      ))}
    </ul>
  );
}
