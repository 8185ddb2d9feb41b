import type { JSX } from "preact";
import type { Listing } from "../generated/Listing";
import type { Report } from "../generated/Report";

function Table({ listing: { titles, texts, rows, more } }: { listing: Listing }): JSX.Element {
  const kind = (column: number) => (column < texts ? undefined : "figure");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must take the keys
    <section class="map-table" tabIndex={0} aria-label={titles.join(", ")}>
      <table>
        <thead>
          <tr>
            {titles.map((title, column) => (
              <th key={title} scope="col" class={kind(column)}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row[0]}>
              {row.map((cell, column) => (
                <td key={titles[column]} class={kind(column)}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {more > 0 && <p class="map-small">… and {more} more</p>}
    </section>
  );
}

export function ReportView({ report: { lines, tables, footnote } }: { report: Report }): JSX.Element {
  return (
    <>
      <p>
        <strong>{lines[0]}</strong> <span class="map-small">{lines.slice(1).join(" ")}</span>
      </p>
      {tables.map((listing) => (
        <Table key={listing.titles.join()} listing={listing} />
      ))}
      {footnote && <p class="map-small">{footnote}</p>}
    </>
  );
}
