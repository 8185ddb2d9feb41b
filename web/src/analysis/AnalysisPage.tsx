import type { JSX } from "preact";

export function AnalysisPage(): JSX.Element {
  return <h1 class="page">Analysis</h1>;
}
