/** Requests to the server, with its errors as exceptions that a person can read. */

export class Refusal extends Error {
  constructor(
    readonly kind: string,
    message: string,
  ) {
    super(message);
  }
}

/** Whether the same request may well succeed in a moment. */
export function isPassing(error: unknown): boolean {
  return error instanceof Refusal && ["offline", "busy", "rate"].includes(error.kind);
}

export function messageOf(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A GET, or with a body a POST. A body that is not already a `Blob` or a form is sent as JSON. */
export async function request(path: string, body?: unknown, signal?: AbortSignal): Promise<Response> {
  const raw = body instanceof Blob || body instanceof FormData;
  const post = body === undefined ? {} : { method: "POST", body: raw ? body : JSON.stringify(body) };
  const response = await fetch(`/api/${path}`, { ...post, signal }).catch((error: unknown) => {
    throw signal?.aborted ? error : new Refusal("offline", "The server cannot be reached.");
  });
  if (response.ok) return response;
  const answer: { error?: { kind: string; message: string } } = await response.json().catch(() => ({}));
  throw new Refusal(answer.error?.kind ?? "offline", answer.error?.message ?? response.statusText);
}

export async function api<Answer>(path: string, body?: unknown, signal?: AbortSignal): Promise<Answer> {
  return (await request(path, body, signal)).json();
}

export function download(name: string, contents: Blob): void {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(contents),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
