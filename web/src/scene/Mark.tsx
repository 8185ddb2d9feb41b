import type { JSX } from "preact";
import { welcome } from "../welcome";

/** A seat's mark, in its colour and its form. */
export function Mark({ seat, size = 16 }: { seat: number; size?: number }): JSX.Element {
  const index = seat % welcome.forms.length;
  return (
    <svg class="mark" viewBox="-1.4 -1.4 2.8 2.8" width={size} height={size} aria-hidden="true">
      <path d={welcome.forms[index]} fill={`var(--seat-${index})`} />
    </svg>
  );
}
