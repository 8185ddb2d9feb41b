/** The socket to a game. It reconnects by itself, and sends again whatever was not acknowledged. */

import { useEffect, useMemo, useState } from "preact/hooks";
import { messageOf, Refusal, request } from "../api";
import type { Action } from "../generated/Action";
import type { FromServer } from "../generated/FromServer";
import type { Snapshot } from "../generated/Snapshot";
import type { ToServer } from "../generated/ToServer";

/** The server speaks every 15 seconds, so a longer silence is a dead connection. */
const SILENCE_MS = 40_000;

export interface Link {
  table?: Snapshot;
  /** When `table` arrived, by `performance.now()`. */
  heardAt: number;
  online: boolean;
  /** Why the game cannot be opened. */
  problem?: string;
}

interface Pending {
  action: Action;
  settle: (error: Refusal | null) => void;
}

class Connection {
  private socket: WebSocket | null = null;
  private readonly pending = new Map<number, Pending>();
  private lastId = 0;
  private failures = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly id: string,
    private readonly report: (change: Partial<Link>) => void,
  ) {}

  open(): void {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/games/${this.id}/socket`);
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
      this.socket.send(JSON.stringify({ id, action } satisfies ToServer));
    }
  }

  private after(ms: number, then: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(then, ms);
  }

  private receive(message: FromServer): void {
    this.failures = 0;
    this.after(SILENCE_MS, () => this.retry());
    if (message.type === "snapshot") {
      this.report({ table: message.table, heardAt: performance.now(), online: true, problem: undefined });
    } else if (message.type === "done" && message.id !== null) {
      this.pending
        .get(message.id)
        ?.settle(message.error && new Refusal(message.error.kind, message.error.message));
      this.pending.delete(message.id);
    }
  }

  private retry(): void {
    this.close();
    this.report({ online: false });
    this.after(Math.min(3000, 200 * 2 ** this.failures++) * (0.5 + Math.random() / 2), () => this.open());
    // A socket that fails does not say why, so ask.
    request(`games/${this.id}/record`).catch((error: unknown) => {
      if (!(error instanceof Refusal) || error.kind !== "not_found") return;
      this.close();
      this.report({ problem: messageOf(error) });
    });
  }
}

export type Act = (action: Action) => Promise<void>;

export function useConnection(id: string): [Link, Act] {
  const [link, setLink] = useState<Link>({ heardAt: 0, online: false });
  const connection = useMemo(
    () => new Connection(id, (change) => setLink((old) => ({ ...old, ...change }))),
    [id],
  );
  useEffect(() => {
    connection.open();
    return () => connection.close();
  }, [connection]);
  return [link, connection.act];
}
