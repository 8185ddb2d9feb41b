/**
 * A handler that ignores the second half of a double click. It is for a button that toggles, or that can
 * appear where the first half fell.
 */
export function firstClick(handle: () => void): (event: MouseEvent) => void {
  return (event) => {
    if (event.detail <= 1) handle();
  };
}
