/** What the server says that a gesture or a move would do. */

import { useEffect, useRef, useState } from "preact/hooks";
import { api, isPassing, messageOf } from "../api";
import type { Preview } from "../generated/Preview";
import type { PreviewRequest } from "../generated/PreviewRequest";
import type { Shape } from "../generated/Shape";
import { newestOnly } from "../scene/newest";

const RETRY_MS = 1000;

export function preview(aim: PreviewRequest): Promise<Preview> {
  return api<Preview>("aim", aim);
}

/** Text that is no move at all, or a failed request, as a preview without a `play`. */
function failure(error: unknown): Preview {
  return { play: null, shapes: [], scores: null, remark: null, effect: null, problem: messageOf(error) };
}

interface Answer {
  position: string;
  view: string;
  /** The move that was asked about, or `null` for a gesture. */
  play: string | null;
  preview: Preview;
}

interface Previewing {
  /** It is of the very move that is aimed. Only that of a gesture lags, while the pointer moves. */
  shown: Preview | null;
  /** They may lag behind the move, but never behind the view. */
  shapes: Shape[];
  /** Asks which move a gesture makes. That move's preview is then known, and is not asked for again. */
  resolve: (aim: PreviewRequest) => Promise<Preview>;
}

/** The preview of `aim`. `view` changes whenever pixels come to mean something else. */
export function usePreview(aim: PreviewRequest | null, position: string, view: string): Previewing {
  const [queue] = useState(newestOnly);
  const [last, setLast] = useState<Answer | null>(null);
  const [retries, setRetries] = useState(0);
  const resolved = useRef<Answer | null>(null);
  const asked = aim && JSON.stringify(aim);
  useEffect(() => {
    queue(async () => {
      if (!asked) return setLast(null);
      const request: PreviewRequest = JSON.parse(asked);
      const [{ play }, known] = [request, resolved.current];
      if (play && known?.play === play && known.position === position && known.view === view)
        return setLast(known);
      const answer = await preview(request).catch((error: unknown) => {
        if (isPassing(error)) setTimeout(() => setRetries((count) => count + 1), RETRY_MS);
        return failure(error);
      });
      setLast({ position, view, play, preview: answer });
    });
  }, [queue, asked, position, view, retries]);
  const resolve = async (request: PreviewRequest) => {
    const answer = await preview(request);
    resolved.current = { position, view, play: answer.play, preview: answer };
    return answer;
  };
  const here = aim ? [last, resolved.current].filter((answer) => answer?.position === position) : [];
  const exact = here.find((answer) => answer?.play === aim?.play && (aim?.play || answer === last));
  const drawn = exact ?? (aim?.play && last?.position === position ? last : null);
  return { shown: exact?.preview ?? null, shapes: drawn?.view === view ? drawn.preview.shapes : [], resolve };
}
