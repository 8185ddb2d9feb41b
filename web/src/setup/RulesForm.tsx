import type { JSX } from "preact";
import { presetsOf } from "../games";
import { boards, boardTitle } from "./boards";
import { type Draft, draftOf, idOf, withBoard, withField } from "./draft";
import { type Field, textOf } from "./fields";
import { COUNT } from "./notations";
import type { Rules } from "./rules";

interface Props {
  game: string;
  draft: Draft;
  fields: Field[];
  /** The rules as the server last spelled them out, which shows what an empty field means. */
  defaults: Rules;
  onDraft: (change: (draft: Draft) => Draft) => void;
}

function Control({ field, draft, defaults, onDraft }: Props & { field: Field }): JSX.Element {
  const { label, kind } = field;
  const typed = draft.typed[idOf(field)];
  const [text, usual] = [typed?.text ?? textOf(field, draft.rules ?? {}), textOf(field, defaults)];
  const edit = ({ currentTarget: { value } }: { currentTarget: { value: string } }) =>
    onDraft((old) => withField(old, field, value));
  if (!(kind instanceof Map)) {
    return (
      <label class="field">
        {label}
        <input
          inputMode={kind === COUNT ? "numeric" : "text"}
          disabled={!draft.rules}
          aria-invalid={Boolean(typed?.fault)}
          placeholder={usual}
          value={text}
          onInput={edit}
        />
      </label>
    );
  }
  return (
    <label class="field">
      {label}
      <select disabled={!draft.rules} value={text || [...kind.keys()][0]} onChange={edit}>
        {[...kind].map(([name, title]) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
    </label>
  );
}

function BoardChooser({ draft, onDraft }: Props): JSX.Element {
  const offered = boards();
  return (
    <label class="field">
      Board
      <select
        disabled={!draft.rules}
        value={boardTitle(Object(draft.rules?.board))}
        onChange={({ currentTarget: { value } }) => onDraft((old) => withBoard(old, offered[value] ?? {}))}
      >
        {Object.keys(offered).map((title) => (
          <option key={title}>{title}</option>
        ))}
      </select>
    </label>
  );
}

export function RulesForm(props: Props): JSX.Element {
  const { game, draft, fields, onDraft } = props;
  const replace = ({ currentTarget: { value } }: { currentTarget: { value: string } }) =>
    onDraft(() => draftOf(value));
  const controls = (rare: boolean) =>
    fields
      .filter((field) => Boolean(field.rare) === rare)
      .map((field) => <Control key={idOf(field)} field={field} {...props} />);
  return (
    <>
      <label class="field">
        Start from
        <select onChange={replace}>
          {presetsOf(game).map((preset) => (
            <option key={preset.name} value={preset.rules}>
              {preset.title}
            </option>
          ))}
        </select>
      </label>
      <div class="fields">
        {game === "voronoi" && <BoardChooser {...props} />}
        {controls(false)}
      </div>
      <details>
        <summary>More rules</summary>
        <div class="fields">{controls(true)}</div>
      </details>
      <details>
        <summary>Every rule, as JSON</summary>
        <textarea aria-label="Rules as JSON" rows={9} value={draft.text} onInput={replace} />
      </details>
    </>
  );
}
