import type { JSX } from "preact";
import { useCallback, useEffect, useState } from "preact/hooks";
import { OpenFile, Problem } from "../Forms";
import { analysisLink, GAMES } from "../games";
import { useAnswer } from "../hooks";
import { go, useTitle } from "../router";
import { Thumbnail } from "../scene/Thumbnail";
import { Analysis } from "./Analysis";
import "./analysis.css";
import { linkedStudy } from "./branches";
import { Editor, editorLink, STARTS } from "./Editor";
import { review } from "./study";

function Choices(): JSX.Element {
  const open = async (text: string) => go(analysisLink((await review(text)).record, 0));
  const card = (href: string, record: string, title: string) => (
    <li key={href}>
      <a href={href}>
        <Thumbnail record={record} width={260} />
        <b>{title}</b>
      </a>
    </li>
  );
  return (
    <div class="page">
      <h1>Analyse</h1>
      <p class="lead">Step through a game, try other moves, and see what the engine makes of each.</p>
      <div class="row spread">
        <h2>A game</h2>
        <OpenFile label="Open a record" onText={open} />
      </div>
      <ul class="game-list large">
        {Object.values(GAMES).map(({ title, sample }) =>
          card(analysisLink(sample), sample, `A game of ${title}`),
        )}
      </ul>
      <h2>The editor</h2>
      <p class="lead">Set up a position, and see who wins and why.</p>
      <ul class="game-list large">
        {STARTS.map(({ title, record }) => card(editorLink(record), record, title))}
      </ul>
    </div>
  );
}

/** The address holds the record, so every position has a link. */
export function AnalysisPage({ editing }: { editing: boolean }): JSX.Element {
  useTitle(editing ? "Editor" : "Analysis");
  const [visit, setVisit] = useState(0);
  useEffect(() => {
    const count = () => setVisit((visits) => visits + 1);
    addEventListener("popstate", count);
    return () => removeEventListener("popstate", count);
  }, []);
  const open = useCallback(
    async (signal: AbortSignal) => ({ visit, study: await linkedStudy(signal) }),
    [visit],
  );
  const { answer, problem, retry } = useAnswer(open);
  if (problem)
    return (
      <div class="page">
        <Problem text={`This link cannot be opened. ${problem}`} onRetry={retry} />
      </div>
    );
  if (answer?.visit !== visit) return <p class="page">Opening…</p>;
  if (!answer.study) return <Choices />;
  return editing ? <Editor start={answer.study.lines[0]} /> : <Analysis start={answer.study} />;
}
