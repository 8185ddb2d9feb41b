/** The socket to a game or a room. It reconnects by itself, and sends again whatever was not acknowledged. */

import { useEffect, useMemo, useState } from "preact/hooks";
import { messageOf, Refusal, request } from "./api";
import type { FromServer } from "./generated/FromServer";
import type { ToServer } from "./generated/ToServer";

/** The server speaks at least every 15 seconds, so a longer silence is a dead connection. */
const SILENCE_MS = 40_000;

export interface Line {
  /** When the last snapshot arrived, by `performance.now()`. */
  heardAt: number;
  online: boolean;
  /** Why it cannot be opened. */
  problem?: string;
}

export interface Topic<Shown> {
  socket: (id: string) => string;
  /** A route that says whether it exists, since a socket that fails does not say why. */
  probe: (id: string) => string;
  /** What is known once a snapshot is added to what was known. */
  merge: (known: Shown | undefined, snapshot: Shown) => Shown;
}

interface Pending<Action> {
  action: Action;
  settle: (error: Refusal | null) => void;
}

type Known<Shown> = Line & { shown?: Shown };

class Connection<Shown, Action> {
  private socket: WebSocket | null = null;
  private readonly pending = new Map<number, Pending<Action>>();
  private lastId = 0;
  private failures = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly topic: Topic<Shown>,
    private readonly id: string,
    private readonly update: (change: (known: Known<Shown>) => Known<Shown>) => void,
  ) {}

  open(): void {
    const socket = new WebSocket(
      `${location.origin.replace("http", "ws")}/api/${this.topic.socket(this.id)}`,
    );
    this.socket = socket;
    socket.onopen = () => {
      for (const id of this.pending.keys()) this.send(id);
    };
    socket.onmessage = (event) => this.receive(JSON.parse(event.data));
    socket.onclose = () => this.retry();
    this.after(SILENCE_MS, () => this.retry());
  }

  close(): void {
    clearTimeout(this.timer);
    if (this.socket) this.socket.onclose = this.socket.onmessage = null;
    this.socket?.close();
  }

  /** Settles once the action is on the server's disk. Sending it twice does no harm. */
  act = (action: Action): Promise<void> =>
    new Promise((resolve, reject) => {
      const settle = (error: Refusal | null) => (error && error.kind !== "stale" ? reject(error) : resolve());
      this.pending.set(++this.lastId, { action, settle });
      this.send(this.lastId);
    });

  private send(id: number): void {
    const action = this.pending.get(id)?.action;
    if (action && this.socket?.readyState === WebSocket.OPEN) {
      this.socket.send(JSON.stringify({ id, action } satisfies ToServer<Action>));
    }
  }

  private after(ms: number, then: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(then, ms);
  }

  private receive(message: FromServer<Shown>): void {
    this.failures = 0;
    this.after(SILENCE_MS, () => this.retry());
    if (message.type === "snapshot") {
      const heardAt = performance.now();
      this.update(({ shown }) => ({ shown: this.topic.merge(shown, message), heardAt, online: true }));
    } else if (message.type === "done" && message.id !== null) {
      this.pending
        .get(message.id)
        ?.settle(message.error && new Refusal(message.error.kind, message.error.message));
      this.pending.delete(message.id);
    }
  }

  private retry(): void {
    this.close();
    this.update((known) => ({ ...known, online: false }));
    this.after(Math.min(3000, 200 * 2 ** this.failures++) * (0.5 + Math.random() / 2), () => this.open());
    request(this.topic.probe(this.id)).catch((error: unknown) => {
      if (!(error instanceof Refusal) || error.kind !== "not_found") return;
      this.close();
      this.update((known) => ({ ...known, problem: messageOf(error) }));
    });
  }
}

export function useSocket<Shown, Action>(
  topic: Topic<Shown>,
  id: string,
): [Known<Shown>, (action: Action) => Promise<void>] {
  const [known, setKnown] = useState<Known<Shown>>({ heardAt: 0, online: false });
  const connection = useMemo(() => new Connection<Shown, Action>(topic, id, setKnown), [topic, id]);
  useEffect(() => {
    connection.open();
    return () => connection.close();
  }, [connection]);
  return [known, connection.act];
}
