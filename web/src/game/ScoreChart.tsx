import type { JSX } from "preact";
import { shortNumber } from "../games";
import type { Step } from "../generated/Step";
import { welcome } from "../welcome";

const [WIDTH, HEIGHT, LEFT, EDGE] = [320, 110, 40, 10];

/** Each seat's score after every move, with move `at` marked. */
export function ScoreChart({
  steps,
  names,
  at,
}: {
  steps: Step[];
  names: string[];
  at: number;
}): JSX.Element | null {
  const all = steps.flatMap((step) => step.scores);
  const [low, high] = [all.reduce((a, b) => Math.min(a, b), 0), all.reduce((a, b) => Math.max(a, b), 0)];
  if (steps.length < 2 || high === low) return null;
  const x = (index: number) => LEFT + (index / (steps.length - 1)) * (WIDTH - LEFT - EDGE);
  const y = (score = 0) => HEIGHT - EDGE - ((score - low) / (high - low)) * (HEIGHT - 2 * EDGE);
  const marked = Math.max(0, at - 1);
  return (
    <svg class="chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label="The scores after each move">
      {[low, high].map((score) => (
        <g key={score}>
          <path d={`M${LEFT} ${y(score)}H${WIDTH - EDGE}`} stroke="var(--faint)" />
          <text x={LEFT - 7} y={y(score) + 4} text-anchor="end">
            {shortNumber(Number(score.toPrecision(3)))}
          </text>
        </g>
      ))}
      <path d={`M${x(marked)} ${EDGE}V${HEIGHT - EDGE}`} stroke="var(--faint)" />
      {names.map((name, seat) => (
        <g key={name} style={{ color: `var(--seat-${seat % 8})` }}>
          <polyline points={steps.map((step, index) => `${x(index)},${y(step.scores[seat])}`).join(" ")} />
          <path
            d={welcome.forms[seat % 8]}
            transform={`translate(${x(marked)} ${y(steps[marked]?.scores[seat])}) scale(4.5)`}
            fill="currentColor"
          />
        </g>
      ))}
    </svg>
  );
}
