import type { JSX } from "preact";
import { useCallback } from "preact/hooks";
import "../analysis/analysis.css";
import { review } from "../analysis/study";
import { api } from "../api";
import { Problem } from "../Forms";
import { GAMES } from "../games";
import type { Puzzle } from "../generated/Puzzle";
import type { PuzzleRequest } from "../generated/PuzzleRequest";
import { GameCards } from "../home/GameCards";
import { useAnswer } from "../hooks";
import { usePath, useTitle } from "../router";
import "./learn.css";
import { LESSONS, type Step } from "./lessons";
import { Task } from "./Task";

const onwardTo = (href: string, word: string) => (done: boolean) => (
  <a class={done ? "button primary" : "button"} href={href}>
    {done ? word : "Skip"}
  </a>
);

function Contents(): JSX.Element {
  return (
    <div class="page">
      <h1>Learn</h1>
      <p class="lead">
        Two minutes for the rules, a few more for the theorem, and then as many puzzles as you like.
      </p>
      <GameCards
        actions={(game) => (
          <div class="row">
            <a class="button primary" href={`/learn/${game}`}>
              Tutorial
            </a>
            <a class="button" href={`/learn/${game}/${(LESSONS[game]?.tutorial.length ?? 0) + 1}`}>
              Theorem
            </a>
            <a class="button" href={`/learn/${game}/puzzle/1`}>
              Puzzles
            </a>
          </div>
        )}
      />
    </div>
  );
}

function PuzzlePage({ game, seed }: PuzzleRequest): JSX.Element {
  const ask = useCallback(
    async (signal: AbortSignal): Promise<Step> => {
      const { record, task } = await api<Puzzle>("puzzle", { game, seed } satisfies PuzzleRequest, signal);
      const seat = (await review(record, signal)).turn ?? 0;
      return { title: `Puzzle ${seed}`, text: task, record, seat, moral: "Solved." };
    },
    [game, seed],
  );
  const { answer: step, problem, retry } = useAnswer(ask);
  if (!step)
    return (
      <div class="page">{problem ? <Problem text={problem} onRetry={retry} /> : "Finding a puzzle…"}</div>
    );
  return (
    <Task step={step} onward={onwardTo(`/learn/${game}/puzzle/${seed + 1}`, "Next puzzle")}>
      <p class="goal">{GAMES[game]?.title}</p>
    </Task>
  );
}

export function LearnPage(): JSX.Element {
  const [, game = "", part = "1", seed = "1"] = usePath();
  useTitle(`Learn ${GAMES[game]?.title ?? ""}`.trim());
  const lesson = LESSONS[game];
  if (lesson && part === "puzzle") return <PuzzlePage key={game + seed} game={game} seed={Number(seed)} />;
  const [steps, number] = [lesson ? [...lesson.tutorial, ...lesson.theorem] : [], Number(part)];
  const step = steps[number - 1];
  if (!lesson || !step) return <Contents />;
  const [next, word] = number < steps.length ? [number + 1, "Next"] : ["puzzle/1", "On to the puzzles"];
  return (
    <Task key={game + number} step={step} onward={onwardTo(`/learn/${game}/${next}`, word)}>
      <nav class="row steps" aria-label="Steps">
        {steps.map(({ title }, index) => (
          <a
            key={title}
            href={`/learn/${game}/${index + 1}`}
            aria-label={`${index + 1} ${title}`}
            aria-current={index + 1 === number ? "step" : undefined}
          >
            {index + 1}
          </a>
        ))}
        <span class="goal">{number > lesson.tutorial.length ? "The theorem" : "Tutorial"}</span>
      </nav>
    </Task>
  );
}
