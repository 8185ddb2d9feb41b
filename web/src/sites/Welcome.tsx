import type { JSX } from "preact";
import { ChooseFiles } from "./controls";
import { EXAMPLES } from "./examples";
import type { Session } from "./session";

const INPUTS = {
  "Where people are":
    "Points or census tracts, with a column such as “population”. Or a region, to serve its area.",
  "The sites open today":
    "Points. A column such as “brand” groups them by owner. Add candidates if you have a list.",
  "Roads, if you have them":
    "An .osm.pbf extract of OpenStreetMap, a layer of lines, or another router’s travel matrix.",
};

export function Welcome({ session }: { session: Session }): JSX.Element {
  return (
    <div class="page map-welcome">
      <h1>Where to open next</h1>
      <p class="lead">
        See who serves what on real streets, find the best places for new sites, and get a proof that none do
        better.
      </p>
      <div class="map-drop">
        <h2>Drop your files anywhere on this page</h2>
        <p class="map-small">CSV, Excel, GeoJSON, Shapefile, GeoPackage, KML or OpenStreetMap</p>
        <ChooseFiles label="Choose files" primary onFiles={session.take} />
        <div class="row">
          <span class="map-small">Or try an example:</span>
          {EXAMPLES.map((example) => (
            <button key={example.title} type="button" onClick={() => session.open(example)}>
              {example.title}
            </button>
          ))}
        </div>
      </div>
      <dl>
        {Object.entries(INPUTS).map(([title, text]) => (
          <div key={title}>
            <dt>{title}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
      <p class="map-small">
        The model knows no capacity, turn rules or traffic. Your files go only to this server, which keeps
        them in memory and never on disk. This browser keeps the study until you clear it.
      </p>
    </div>
  );
}
