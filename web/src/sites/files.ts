/** The files of a study. The page holds them; the server only caches them, by their hashes. */

import { api, Refusal, request } from "../api";

export interface Upload {
  id: string;
  file: File;
}

/** An error's message as it is, since it often starts with a file's name. */
export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function send(file: File): Promise<string> {
  return api(`sites/upload?name=${encodeURIComponent(file.name)}`, file);
}

/** Sends a file and keeps a copy, since a browser cannot read one that has since changed on disk. */
export async function upload(file: File): Promise<Upload> {
  const id = await send(file);
  return { id, file: new File([await file.arrayBuffer()], file.name) };
}

export type Call = (path: string, body: unknown, signal?: AbortSignal) => Promise<Response>;

/** Requests about these files, which are sent again if the server has forgotten them. */
export function caller(uploads: Upload[]): Call {
  const files = new Map(uploads.map(({ id, file }) => [id, file]));
  return async (path, body, signal) => {
    try {
      return await request(`sites/${path}`, body, signal);
    } catch (error) {
      if (!(error instanceof Refusal && error.kind === "not_found")) throw error;
      for (const file of files.values()) await send(file);
      return request(`sites/${path}`, body, signal);
    }
  };
}
