import type { JSX } from "preact";
import { presetsOf } from "../games";
import { FIELDS, type Field, type Rules, withField } from "./fields";

interface Props {
  game: string;
  /** The rules as JSON, perhaps half typed. */
  text: string;
  /** The same, as the fields show them. */
  rules: Rules;
  onText: (text: string) => void;
  onRules: (rules: Rules) => void;
}

function Control({
  field,
  value,
  onValue,
}: {
  field: Field;
  value: unknown;
  onValue: (text: string) => void;
}): JSX.Element {
  const { label, kind } = field;
  const text = Array.isArray(value) ? value.join(", ") : String(value ?? "");
  const onChange = (event: { currentTarget: { value: string } }) => onValue(event.currentTarget.value);
  if (typeof kind === "string") {
    return (
      <label class="field">
        {label}
        <input
          key={text}
          inputMode={kind === "count" ? "numeric" : "text"}
          defaultValue={text}
          onChange={onChange}
        />
      </label>
    );
  }
  return (
    <label class="field">
      {label}
      <select value={text} onChange={onChange}>
        {Object.entries(kind).map(([name, title]) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
    </label>
  );
}

export function RulesForm({ game, text, rules, onText, onRules }: Props): JSX.Element {
  return (
    <fieldset>
      <legend>Rules</legend>
      <label class="field">
        Start from
        <select onChange={(event) => onText(event.currentTarget.value)}>
          {presetsOf(game).map((preset) => (
            <option key={preset.name} value={preset.rules}>
              {preset.title}
            </option>
          ))}
        </select>
      </label>
      <div class="fields">
        {FIELDS[game]?.map((field) => (
          <Control
            key={field.key}
            field={field}
            value={rules[field.key]}
            onValue={(value) => onRules(withField(rules, field, value))}
          />
        ))}
      </div>
      <details>
        <summary>Every rule, as JSON</summary>
        <textarea
          aria-label="Rules as JSON"
          rows={9}
          value={text}
          onInput={(event) => onText(event.currentTarget.value)}
        />
      </details>
    </fieldset>
  );
}
