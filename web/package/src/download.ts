/** Reads files and code, and says how far that has come. */

import { LampgridError, messageOf } from "./error.js";

export interface Progress {
  /** lampgrid's own code, which is fetched once, or a scene's file. */
  what: "code" | "file";
  /** In bytes. */
  loaded: number;
  /** Unknown if the server compresses the file, or gives no length. */
  total: number | undefined;
}

export interface LoadOptions {
  onProgress?: (progress: Progress) => void;
}

/** The bytes of an address or a file. More than `mostBytes` are refused, at once if the size is known. */
export async function download(
  source: string | URL | Blob,
  name: string,
  what: Progress["what"],
  options: LoadOptions,
  mostBytes = Infinity,
): Promise<Uint8Array<ArrayBuffer>> {
  const requireRoom = (bytes: number): void => {
    if (bytes > mostBytes) {
      const limit = `${mostBytes / 2 ** 20} MiB`;
      throw new LampgridError("bad-file", `cannot read ${name}: in a browser, a file has at most ${limit}`);
    }
  };
  try {
    const { body, total } =
      source instanceof Blob ? { body: source.stream(), total: source.size } : await request(source);
    requireRoom(total ?? 0);
    let loaded = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, next) {
        loaded += chunk.length;
        requireRoom(loaded);
        // Another origin may hide that its length is of compressed bytes.
        options.onProgress?.({
          what,
          loaded,
          total: total !== undefined && loaded <= total ? total : undefined,
        });
        next.enqueue(chunk);
      },
    });
    return await gather(body.pipeThrough(counter));
  } catch (error) {
    if (error instanceof LampgridError) {
      throw error;
    }
    throw new LampgridError("download", `cannot read ${name}: ${messageOf(error)}`, error);
  }
}

async function request(
  address: string | URL,
): Promise<{ body: ReadableStream<Uint8Array>; total: number | undefined }> {
  const { ok, status, headers, body } = await fetch(address);
  if (!ok || !body) {
    throw new Error(`the server answered with status ${status}`);
  }
  const length = headers.has("content-encoding") ? null : headers.get("content-length");
  return { body, total: length === null ? undefined : Number(length) };
}

/** `Response` would do this, but hides why a stream failed. */
async function gather(stream: ReadableStream<Uint8Array>): Promise<Uint8Array<ArrayBuffer>> {
  const chunks: Uint8Array[] = [];
  await stream.pipeTo(new WritableStream({ write: (chunk) => void chunks.push(chunk) }));
  const bytes = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

/** A function that fetches and starts a module the first time that it is called, and again after a failure. */
export function moduleLoader(
  address: URL,
  start: (options: { module_or_path: BufferSource }) => Promise<unknown>,
): (options: LoadOptions) => Promise<unknown> {
  let started: Promise<unknown> | undefined;
  return (options) =>
    (started ??= download(address, "lampgrid's code", "code", options)
      .then((bytes) => start({ module_or_path: bytes }))
      .catch((error: unknown) => {
        started = undefined;
        throw error;
      }));
}
