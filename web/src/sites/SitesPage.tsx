import type { JSX } from "preact";

export function SitesPage(): JSX.Element {
  return <h1 class="page">Sites</h1>;
}
