import type { JSX } from "preact";
import { download, request } from "../api";
import type { Screen } from "../board/props";
import { CopyLink, Problem } from "../Forms";
import { analysisLink, startGame } from "../games";
import type { PictureRequest } from "../generated/PictureRequest";
import { useAttempt } from "../hooks";
import { sharedLink } from "../welcome";

interface Props {
  /** It ends at the position, and `whole` may go on. */
  record: string;
  whole: string;
  game: string;
  /** What a picture is to show. */
  screen: Screen;
}

/** Ways to take a position elsewhere. */
export function Exports({ record, whole, game, screen }: Props): JSX.Element {
  const [attempt, problem] = useAttempt(record);
  const picture = (format: string) => async () => {
    const asked: PictureRequest = { record, at: null, ...screen.current };
    const drawn = await request(`picture/${format}`, asked);
    download(`${game}.${format}`, await drawn.blob());
  };
  const actions = {
    SVG: picture("svg"),
    PNG: picture("png"),
    Record: async () =>
      download(`${game}.json`, new Blob([`${JSON.stringify(JSON.parse(whole), null, 2)}\n`])),
    "Play from here": () => startGame(record),
  };
  return (
    <>
      <div class="row">
        {Object.entries(actions).map(([name, action]) => (
          <button key={name} type="button" onClick={() => attempt(action)}>
            {name}
          </button>
        ))}
      </div>
      <CopyLink label="Link to this position" link={sharedLink(analysisLink(record))} />
      <Problem text={problem} />
    </>
  );
}
