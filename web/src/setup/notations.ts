/** How a rule's value is written in a field. Only the writing is checked here: the server judges the value. */

import { listOf } from "./rules";

export interface Notation {
  show(value: unknown): string;
  /** `undefined` where the text is not in this notation. */
  read(text: string): unknown;
  /** What it takes, to follow "must be". */
  wants: string;
}

export const COUNT: Notation = {
  show: String,
  read: (text) => (/^\d{1,15}$/.test(text) ? Number(text) : undefined),
  wants: "a whole number",
};

/** It stays text, which the server reads exactly. */
export const NUMBER: Notation = {
  show: String,
  read: (text) => (/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?(\/0*[1-9]\d*)?$/i.test(text) ? text : undefined),
  wants: "a number, such as 0.5 or 1/3",
};

function list(item: Notation, joint: string, split: RegExp, wants: string): Notation {
  return {
    show: (value) => listOf(value).map(item.show).join(joint),
    read(text) {
      const parts = text.split(split).map((part) => part.trim());
      const items = parts.filter(Boolean).map(item.read);
      return items.includes(undefined) ? undefined : items;
    },
    wants,
  };
}

const ROW = list(NUMBER, " ", /\s/, "");

export const COUNTS = list(COUNT, ", ", /[\s,;]/, "whole numbers, such as 4, 4");
export const SIDES = list(NUMBER, " × ", /[\s,;x×*]/, "lengths, such as 3 × 2");
export const CORNERS = list(ROW, ", ", /,/, "corners, such as 0 0, 4 0, 0 3");
export const HOLES = list(CORNERS, "; ", /;/, "corners, with a semicolon between holes");
export const LINES = list(ROW, ", ", /[,;]/, "rows of numbers, such as 1 0 0, 0 1 0");

export const PEBBLES: Notation = {
  show: (value) =>
    Object.entries(value ?? {})
      .map(([cell, count]) => `${cell}=${count}`)
      .join(" "),
  read(text) {
    const pairs = text.split(/[\s,;]+/).map((part) => /^([+-]+)=(\d{1,15})$/.exec(part));
    if (pairs.includes(null)) return undefined;
    return Object.fromEntries(pairs.map((pair) => [pair?.[1], Number(pair?.[2])]));
  },
  wants: "cells with counts, such as ++=3 +-=2",
};
