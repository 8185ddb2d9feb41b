import type { ComponentChildren, JSX } from "preact";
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
          {rows.map((row, index) => (
            <tr key={index}>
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

interface Props {
  report: Report;
  /** What goes between the sentences and the tables. */
  children?: ComponentChildren;
  /** What goes after the tables. */
  chart?: ComponentChildren;
}

export function ReportView({ report: { lines, tables, footnote }, children, chart }: Props): JSX.Element {
  return (
    <>
      <p>
        <strong>{lines[0]}</strong> <span class="map-small">{lines.slice(1).join(" ")}</span>
      </p>
      {children}
      {tables.map((listing) => (
        <Table key={listing.titles.join()} listing={listing} />
      ))}
      {chart}
      {footnote && <p class="map-small">{footnote}</p>}
    </>
  );
}
