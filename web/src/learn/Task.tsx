import type { ComponentChildren, JSX } from "preact";
import { useCallback, useState } from "preact/hooks";
import { review } from "../analysis/study";
import { Workbench } from "../analysis/Workbench";
import { Board } from "../board/Board";
import { Problem } from "../Forms";
import { useAnswer } from "../hooks";
import { Exercise } from "./Exercise";
import { row, type Step } from "./lessons";

interface Props {
  step: Step;
  children: ComponentChildren;
  onward: (done: boolean) => ComponentChildren;
}

/** One step: its prelude, in which the learner sets up the position, and then its exercise. */
export function Task({ step, children, onward }: Props): JSX.Element {
  const [record, setRecord] = useState(step.record);
  const [aspect, setAspect] = useState("0.30");
  const [started, setStarted] = useState(!step.prelude);
  const [tries, setTries] = useState(0);
  const ask = useCallback(
    async (signal: AbortSignal) => ({ record, game: await review(record, signal) }),
    [record],
  );
  const { answer, problem, retry } = useAnswer(ask);
  const game = answer?.record === record ? answer.game : undefined;
  // Both preludes lead up to a position that the theorem gives to seat 1. No other has a right answer.
  const isReady = game?.favourite === 1;
  const begun = started || (step.prelude === "pebble" && isReady);
  const heading = (
    <>
      {children}
      <h1>{step.title}</h1>
      <p>{step.text}</p>
    </>
  );
  const failure = <Problem text={problem} onRetry={retry} />;
  if (begun) {
    const again = () => {
      setTries(tries + 1);
      setStarted(!step.prelude);
      if (step.prelude === "pebble") setRecord(step.record);
    };
    if (!game) return <div class="page">{failure}</div>;
    return (
      <Exercise key={`${tries} ${game.record}`} step={step} start={game} onward={onward} onRetry={again}>
        {heading}
      </Exercise>
    );
  }
  const stretch = (value: number) => {
    setAspect(value.toFixed(2));
    setRecord(row(value.toFixed(2)));
  };
  return (
    <div class="with-panel">
      {step.prelude === "pebble" ? (
        <Workbench record={record} tool="pebble" removing onRecord={setRecord} />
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
          {answer?.game.theory}
        </p>
        {failure}
        <div class="row">
          {step.prelude === "aspect" && (
            <button type="button" class="primary" disabled={!isReady} onClick={() => setStarted(true)}>
              Play Barney here
            </button>
          )}
          {onward(false)}
        </div>
      </div>
    </div>
  );
}
