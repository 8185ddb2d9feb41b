/** The fields of the form: one for each rule of each game. */

import { welcome } from "../welcome";
import { CORNERS, COUNT, COUNTS, HOLES, LINES, type Notation, NUMBER, PEBBLES, SIDES } from "./notations";
import { listOf, type Rules } from "./rules";

export interface Field {
  /** The rule's key, and the key or index within its value if the field holds only a part. */
  path: [string] | [string, string | number];
  label: string;
  /** How its text is written, or the titles of its named values. */
  kind: Notation | Map<string, string>;
  /** Whether it is among the rules that are folded away. */
  rare?: boolean;
}

/** A rule that messages name. The server has its label, so that they agree. */
function named(key: string, kind: Field["kind"], rare = false): Field {
  return { path: [key], label: welcome.rule_labels[key] ?? key, kind, rare };
}

const titles = (values: Record<string, string>) => new Map(Object.entries(values));

function choice(key: string, label: string, values: Record<string, string>): Field {
  return { path: [key], label, kind: titles(values) };
}

function regions(): Field[] {
  return [
    named("players", COUNT),
    named("dimension", COUNT),
    named("moves_each", COUNT),
    named("opening", COUNT),
    choice("scoring", "A region goes to", {
      exclusive: "All its points",
      majority: "Over half its points",
      plurality: "The most points",
    }),
    choice("tally", "The result is", {
      final: "Last score",
      mean_over_moves: "Mean over moves",
      mean_over_time: "Mean over time",
    }),
    named("move_seconds", NUMBER, true),
    named("seconds", NUMBER, true),
    named("min_gap", NUMBER, true),
    named("max_boundaries", COUNT, true),
    named("dependence", titles({ all: "Points and crossings", points: "Points", off: "Nothing" }), true),
  ];
}

function boardFields(board: Rules): Field[] {
  if (!board.polygon)
    return [{ path: ["board", board.torus ? "torus" : "box"], label: "Sides", kind: SIDES }];
  return [
    { path: ["board", "polygon"], label: "Corners", kind: CORNERS, rare: true },
    { path: ["board", "holes"], label: "Holes", kind: HOLES, rare: true },
  ];
}

function voronoi(rules: Rules): Field[] {
  const { manhattan = "", geodesic = "" } = welcome.rule_labels;
  return [
    ...boardFields(Object(rules.board)),
    choice("metric", "Distance", { euclidean: "Straight line", manhattan, geodesic }),
    named("points", COUNTS),
    choice("order", "Order", { one_round: "One round", alternate: "Taking turns" }),
    named("opening", COUNT),
    named("min_distance", NUMBER, true),
    named("margin", NUMBER, true),
  ];
}

function giveTake(): Field[] {
  return [
    named("rounds", COUNT),
    named("budget", COUNT),
    named("opening", COUNT, true),
    { path: ["hyperplanes"], label: "Lines: a b c is ax + by = c", kind: LINES, rare: true },
    named("pebbles", PEBBLES, true),
  ];
}

/** The fields of some rules, with a handicap for each of the seats named. */
export function fieldsOf(game: string, rules: Rules, roles: string[]): Field[] {
  const own = game === "regions" ? regions() : game === "voronoi" ? voronoi(rules) : giveTake();
  const handicap = (role: string, seat: number): Field => ({
    path: ["handicap", seat],
    label: `${welcome.rule_labels.handicap} for ${role}`,
    kind: NUMBER,
    rare: game === "give_take",
  });
  return [...own, ...roles.map(handicap)];
}

/** A field's value in some rules, as text. */
export function textOf({ path: [key, part], kind }: Field, rules: Rules): string {
  const value: unknown = part === undefined ? rules[key] : Object(rules[key])[part];
  return value == null ? "" : kind instanceof Map ? String(value) : kind.show(value);
}

/** The rules with a field set from its text, or else why they cannot be. Empty text is the default. */
export function withText(
  rules: Rules,
  { path: [key, part], kind, label }: Field,
  given: string,
): Rules | string {
  const text = given.trim();
  const value = kind instanceof Map ? text : text ? kind.read(text) : undefined;
  if (!(kind instanceof Map) && text && value === undefined) return `“${label}” must be ${kind.wants}.`;
  if (part === undefined) return { ...rules, [key]: value };
  if (typeof part === "number")
    return { ...rules, [key]: Object.assign([...listOf(rules[key])], { [part]: value }) };
  // A board has no default for its parts, and keeps its kind while they are empty.
  return { ...rules, [key]: { ...Object(rules[key]), [part]: value ?? [] } };
}
