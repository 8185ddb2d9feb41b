/** Rules as the form holds them. It changes only the key that was edited, so what was set is what is played. */

export type Rules = Record<string, unknown>;

/** The rules in JSON text, or `null`. A number that JavaScript would round is kept exact, as a string. */
export function parseRules(text: string): Rules | null {
  const exact = (token: string) =>
    token.startsWith('"') || String(Number(token)) === token ? token : `"${token}"`;
  try {
    const rules: unknown = JSON.parse(text.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g, exact));
    return rules instanceof Object && !Array.isArray(rules) ? (rules as Rules) : null;
  } catch {
    return null;
  }
}

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** The most seats that a handicap is fitted to. The server refuses more. */
const MOST_SEATS = 8;

/**
 * The rules to send. The form keeps what an edit has made idle, in case that edit is undone: the handicaps
 * of seats that are gone, and dealt pebbles beside a number to place.
 */
export function rulesText(rules: Rules): string {
  const seats = Math.min(MOST_SEATS, Number(rules.players ?? (listOf(rules.points).length || 2)));
  const given = listOf(rules.handicap);
  const handicap = given.length ? Array.from({ length: seats }, (_, seat) => given[seat] ?? 0) : undefined;
  return JSON.stringify({ ...rules, handicap, pebbles: rules.budget == null ? rules.pebbles : undefined });
}
