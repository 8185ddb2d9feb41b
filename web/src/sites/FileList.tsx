import type { JSX } from "preact";
import type { MapRole } from "../generated/MapRole";
import { type Held, ROLES, withRole } from "./files";

export function ChooseFiles(props: {
  label: string;
  primary?: boolean;
  onFiles: (files: File[]) => void;
}): JSX.Element {
  const chosen = (input: HTMLInputElement) => {
    props.onFiles([...(input.files ?? [])]);
    input.value = "";
  };
  return (
    <label class={props.primary ? "button primary" : "button"}>
      {props.label}
      <input type="file" multiple class="spoken" onChange={(event) => chosen(event.currentTarget)} />
    </label>
  );
}

/** Each file with the part that it plays. */
export function FileList({
  held,
  onChange,
}: {
  held: Held[];
  onChange: (held: Held[]) => void;
}): JSX.Element {
  return (
    <ul class="map-files">
      {held.map((one) => (
        <li key={one.id}>
          <span title={one.file.name}>{one.file.name}</span>
          <select
            aria-label={`Use of ${one.file.name}`}
            value={one.role ?? ""}
            onChange={(event) =>
              onChange(withRole(held, one, (event.currentTarget.value || null) as MapRole | null))
            }
          >
            {one.survey.roles.map((role) => (
              <option key={role} value={role}>
                {ROLES[role]}
              </option>
            ))}
            <option value="">Not used</option>
          </select>
          <button
            type="button"
            class="quiet"
            aria-label={`Remove ${one.file.name}`}
            onClick={() => onChange(held.filter((other) => other !== one))}
          >
            ×
          </button>
        </li>
      ))}
    </ul>
  );
}
