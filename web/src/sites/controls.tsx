/** The page's fields. Each shows the value that is in force, except while it is being typed in. */

import type { JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";

/** After this long without a key, a number counts as typed. */
const PAUSE_MS = 700;

export interface Option<Value> {
  value: Value;
  text: string;
  disabled?: boolean;
}

interface FieldProps<Value> {
  title: string;
  value: Value;
  onValue: (value: Value) => void;
}

export function Options<Value>(
  props: Omit<FieldProps<Value>, "title"> & { options: Option<Value>[]; id?: string; label?: string },
): JSX.Element {
  const { options, value, onValue } = props;
  const pick = (option?: Option<Value>) => option && onValue(option.value);
  return (
    <select
      id={props.id}
      aria-label={props.label}
      value={options.findIndex((option) => option.value === value)}
      onChange={(event) => pick(options[event.currentTarget.selectedIndex])}
    >
      {options.map(({ text, disabled }, index) => (
        <option key={index} value={index} disabled={disabled}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function Select<Value>({
  title,
  wide,
  ...rest
}: FieldProps<Value> & { options: Option<Value>[]; wide?: boolean }): JSX.Element {
  const id = useId();
  return (
    <div class={wide ? "field wide" : "field"}>
      <label for={id}>{title}</label>
      <Options id={id} {...rest} />
    </div>
  );
}

export function Check({ title, value, onValue }: FieldProps<boolean>): JSX.Element {
  return (
    <label class="map-check">
      <input type="checkbox" checked={value} onChange={(event) => onValue(event.currentTarget.checked)} />
      {title}
    </label>
  );
}

/** The text being typed over a value. It is dropped when the value changes, whatever changed it. */
function useDraft(value: string): [text: string, setDraft: (text: string | null) => void] {
  const [draft, setDraft] = useState<{ text: string; over: string } | null>(null);
  if (draft && draft.over !== value) setDraft(null);
  return [
    draft?.over === value ? draft.text : value,
    (text) => setDraft(text === null ? null : { text, over: value }),
  ];
}

export function TextField({
  title,
  value,
  onValue,
  hint,
}: FieldProps<string> & { hint: string }): JSX.Element {
  const [text, setDraft] = useDraft(value);
  const commit = (typed: string) => {
    setDraft(null);
    onValue(typed.trim());
  };
  return (
    <label class="field">
      {title}
      <input
        placeholder={hint}
        value={text}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={(event) => commit(event.currentTarget.value)}
      />
    </label>
  );
}

interface NumberProps extends FieldProps<number | null> {
  /** What an empty field means. Without it, a number is required. */
  blank?: string;
  whole?: boolean;
  most?: number;
}

/** A positive number. What is not one is refused in words, and the field goes back to the value in force. */
export function NumberField({ title, value, onValue, blank, whole, most }: NumberProps): JSX.Element {
  const [input, id] = [useRef<HTMLInputElement>(null), useId()];
  const shown = value?.toString() ?? "";
  const [text, setDraft] = useDraft(shown);
  const [isRefused, setRefused] = useState(false);
  /** Undefined if it is not allowed. */
  const typed = (field: HTMLInputElement) => {
    const number = field.value === "" ? null : field.valueAsNumber;
    if (number === 0) return blank === "0" ? null : undefined;
    return field.validity.valid ? number : undefined;
  };
  const commit = (field: HTMLInputElement) => {
    const number = typed(field);
    setDraft(null);
    setRefused(number === undefined);
    // Text that is no number reads as empty, so no render would replace it.
    if (number === undefined) field.value = shown;
    else if (number !== value) onValue(number);
  };
  useEffect(() => {
    // “1.0” may be on its way to “1.05”, and would be rewritten as “1”.
    const settle = (field: HTMLInputElement | null) =>
      field && typed(field)?.toString() === text && commit(field);
    const timer = text === shown ? undefined : setTimeout(() => settle(input.current), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text, shown]);
  return (
    <div class="field">
      <label for={id}>{title}</label>
      <input
        ref={input}
        id={id}
        type="number"
        min={0}
        max={most}
        step={whole ? 1 : "any"}
        required={blank === undefined}
        placeholder={blank}
        value={text}
        onInput={(event) => {
          setDraft(event.currentTarget.value);
          setRefused(false);
        }}
        onChange={(event) => commit(event.currentTarget)}
        onBlur={({ currentTarget: field }) => field.validity.badInput && commit(field)}
      />
      {isRefused && (
        <span class="problem" role="alert">
          Give a {whole && "whole "}number above 0
          {most !== undefined && `, up to ${most.toLocaleString("en")}`}.
        </span>
      )}
    </div>
  );
}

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
