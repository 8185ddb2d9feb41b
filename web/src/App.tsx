import type { JSX } from "preact";
import { GamePage } from "./game/GamePage";
import { HomePage } from "./home/HomePage";
import { lazy } from "./Lazy";
import { RoomPage } from "./room/RoomPage";
import { usePath } from "./router";
import { SetupPage } from "./setup/SetupPage";
import { toggleTheme } from "./theme";

const AnalysisPage = lazy(async () => (await import("./analysis/AnalysisPage")).AnalysisPage);
const LearnPage = lazy(async () => (await import("./learn/LearnPage")).LearnPage);
const SitesPage = lazy(async () => (await import("./sites/SitesPage")).SitesPage);

const SECTIONS = { "": "Play", learn: "Learn", analysis: "Analyse", sites: "Sites" };

function Page({ path: [section = "", id = "", view] }: { path: string[] }): JSX.Element {
  switch (section) {
    case "":
      return <HomePage />;
    case "new":
      return <SetupPage key={id} game={id} />;
    case "game":
      return <GamePage key={id} id={id} />;
    case "room":
      return <RoomPage key={id} id={id} projected={view === "standings"} />;
    case "analysis":
      return <AnalysisPage key={id} editing={id === "edit"} />;
    case "learn":
      return <LearnPage />;
    case "sites":
      return <SitesPage />;
    default:
      return <h1 class="page">There is no such page</h1>;
  }
}

export function App(): JSX.Element {
  const path = usePath();
  return (
    <>
      <header class="top">
        <a class="brand" href="/">
          <img src="/icon.svg" alt="" width="26" height="26" />
          <span>partita</span>
        </a>
        <nav aria-label="Sections">
          {Object.entries(SECTIONS).map(([section, title]) => (
            <a
              key={section}
              href={`/${section}`}
              aria-current={section === (path[0] ?? "") ? "page" : undefined}
            >
              {title}
            </a>
          ))}
        </nav>
        <button type="button" class="quiet" onClick={toggleTheme} aria-label="Switch between light and dark">
          ◐
        </button>
      </header>
      <main>
        <Page path={path} />
      </main>
    </>
  );
}
