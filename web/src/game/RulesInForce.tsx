import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Briefing } from "../generated/Briefing";

/** The rules that the goal does not state. `open` is only how it starts. */
export function RulesInForce({
  briefing,
  open = false,
}: {
  briefing: Briefing;
  open?: boolean;
}): JSX.Element {
  const [isOpen, setOpen] = useState(open);
  return (
    <details class="rules" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Rules in force</summary>
      <ul>
        {briefing.rules.map((rule) => (
          <li key={rule}>{rule}</li>
        ))}
      </ul>
    </details>
  );
}
