import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

/**
 * A matter between the players. One that is `asked` of this player is announced and brought into view, since
 * on a phone it starts below the board.
 */
export function Prompt({ asked, children }: { asked: boolean; children: ComponentChildren }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (asked) box.current?.scrollIntoView({ block: "nearest" });
  }, [asked]);
  return (
    <div ref={box} class="callout request" role={asked ? "alert" : "status"}>
      {children}
    </div>
  );
}
