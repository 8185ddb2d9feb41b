/** The rules while they are being edited. Every edit applies at once, and none waits for the server. */

import { type Field, withText } from "./fields";
import { parseRules, type Rules, rulesText } from "./rules";

export interface Draft {
  /** `null` while the JSON that was typed is no object. */
  rules: Rules | null;
  /** The rules to send, as JSON. */
  text: string;
  /** Each edited field's text just as it was typed, and why it could not be read. */
  typed: Record<string, { text: string; fault?: string }>;
}

export const idOf = (field: Field): string => field.path.join(".");

export function draftOf(text: string): Draft {
  return { rules: parseRules(text), text, typed: {} };
}

export function withField(draft: Draft, field: Field, text: string): Draft {
  const rules = withText(draft.rules ?? {}, field, text);
  const fault = typeof rules === "string" ? rules : undefined;
  const typed = { ...draft.typed, [idOf(field)]: { text, fault } };
  return typeof rules === "string" ? { ...draft, typed } : { rules, text: rulesText(rules), typed };
}

export function withBoard(draft: Draft, board: Rules): Draft {
  const rules = { ...draft.rules, board };
  const typed = Object.entries(draft.typed).filter(([id]) => !id.startsWith("board."));
  return { rules, text: rulesText(rules), typed: Object.fromEntries(typed) };
}

/** Why one of the fields on show cannot be read. */
export function faultOf({ typed }: Draft, fields: Field[]): string | undefined {
  return fields.map((field) => typed[idOf(field)]?.fault).find(Boolean);
}
