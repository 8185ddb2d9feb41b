import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { useReview } from "../analysis/study";
import { Workbench } from "../analysis/Workbench";
import { Board } from "../board/Board";
import { Problem } from "../Forms";
import { Exercise } from "./Exercise";
import { row, type Step } from "./lessons";

interface Props {
  step: Step;
  children: ComponentChildren;
  onward: (done: boolean) => ComponentChildren;
}

/** One step: its prelude, in which the learner sets up the position, and then its exercise. */
export function Task({ step, children, onward }: Props): JSX.Element | null {
  const [record, setRecord] = useState(step.record);
  const [aspect, setAspect] = useState("0.30");
  const [begun, setBegun] = useState(!step.prelude);
  const [tries, setTries] = useState(0);
  const { answer: game, problem } = useReview(record);
  const heading = (
    <>
      {children}
      <h1>{step.title}</h1>
      <p>{step.text}</p>
    </>
  );
  if (begun) {
    const retry = () => {
      setTries(tries + 1);
      setBegun(!step.prelude);
      if (step.prelude === "pebble") setRecord(step.record);
    };
    if (!game) return <Problem text={problem} />;
    return (
      <Exercise key={`${tries} ${game.record}`} step={step} start={game} onward={onward} onRetry={retry}>
        {heading}
      </Exercise>
    );
  }
  const stretch = (value: number) => {
    setAspect(value.toFixed(2));
    setRecord(row(value.toFixed(2)));
  };
  const taken = (next: string) => {
    setRecord(next);
    setBegun(true);
  };
  return (
    <div class="with-panel">
      {step.prelude === "pebble" ? (
        <Workbench record={record} tool="pebble" removing onRecord={taken} />
      ) : (
        <Board source={{ record, at: null }} insight="verdict" />
      )}
      <div class="panel lesson">
        {heading}
        {step.prelude === "aspect" && (
          <label class="field">
            Aspect: {aspect}
            <input
              type="range"
              min={0.2}
              max={1}
              step={0.01}
              value={aspect}
              onInput={(event) => stretch(event.currentTarget.valueAsNumber)}
            />
          </label>
        )}
        <p class="callout" aria-live="polite">
          {game?.theory}
        </p>
        <div class="row">
          {step.prelude === "aspect" && (
            <button type="button" class="primary" onClick={() => setBegun(true)}>
              Play Barney here
            </button>
          )}
          {onward(false)}
        </div>
      </div>
    </div>
  );
}
