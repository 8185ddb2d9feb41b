import type { JSX } from "preact";

export function LearnPage(_: { lesson: string }): JSX.Element {
  return <h1 class="page">Learn</h1>;
}
