/** What can stand between a browser and the server. Each listens on loopback. */

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, connect, createServer, type Server as Listener, type Socket } from "node:net";
import { join } from "node:path";
import { expect, vi } from "vitest";
import { ROOT, type Server, scratch, serve } from "./harness";

const LOOPBACK = "127.0.0.1";

async function listen(listener: Listener): Promise<number> {
  await once(listener.listen(0, LOOPBACK), "listening");
  return (listener.address() as AddressInfo).port;
}

/** A way to a server on which every round trip takes `ms` longer, also within a WebSocket. */
export async function slowLine(to: string, ms: number): Promise<Server> {
  const sockets: Socket[] = [];
  const relay = (from: Socket, onto: Socket) => {
    sockets.push(from);
    from.on("data", (bytes) => setTimeout(() => onto.write(bytes), ms / 2));
    from.on("close", () => setTimeout(() => onto.end(), ms / 2));
    from.on("error", () => from.destroy());
  };
  const listener = createServer((near) => {
    const far = connect(Number(new URL(to).port), LOOPBACK);
    relay(near, far);
    relay(far, near);
  });
  const kill = async () => {
    for (const socket of sockets) socket.destroy();
    await once(listener.close(), "close");
  };
  return { url: `http://${LOOPBACK}:${await listen(listener)}`, kill };
}

async function freePort(): Promise<number> {
  const listener = createServer();
  const port = await listen(listener);
  await once(listener.close(), "close");
  return port;
}

/** A server behind nginx with TLS. The command and the `location` are the manual's, but for ports and the name. */
export async function behindNginx(program: string): Promise<Server> {
  const manual = readFileSync(join(ROOT, "docs/server.md"), "utf8");
  const [flags] = manual.match(/(?<=^partita serve --no-open ).*--public-url.*$/m) ?? [""];
  const [location] = manual.match(/^location \/ \{$[^}]*\}/m) ?? [""];
  expect([flags, location]).toEqual([expect.stringContaining("7278"), expect.stringContaining("7278")]);
  const [front, back] = [await freePort(), await freePort()];
  const url = `https://localhost:${front}`;
  const here = (text: string) => text.replace("7278", String(back)).replace("https://games.example.org", url);

  const folder = scratch("nginx");
  mkdirSync(folder);
  const certify =
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out certificate.pem";
  execFileSync("openssl", certify.split(" "), { cwd: folder, stdio: "pipe" });
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
    http {
      access_log off; ${temporary.join(" ")}
      server {
        listen ${LOOPBACK}:${front} ssl; ssl_certificate certificate.pem; ssl_certificate_key key.pem;
        ${here(location)}
      }
    }`,
  );
  const server = await serve("proxied.db", ...here(flags).split(" "));
  // To nginx itself, the variable `NGINX` is a list of sockets to inherit.
  const nginx = spawn(program, ["-p", folder, "-c", "nginx.conf"], { stdio: "inherit", env: {} });
  const kill = async () => {
    if (nginx.kill("SIGKILL")) await once(nginx, "exit");
    await server.kill();
  };
  const isListening = async () => {
    const socket = connect(front, LOOPBACK);
    await once(socket, "connect");
    socket.destroy();
  };
  await vi.waitFor(isListening, 60_000).catch((error: unknown) => kill().then(() => Promise.reject(error)));
  return { url, kill };
}
