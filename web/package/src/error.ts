/** What can go wrong through no fault of the calling code. */
export type Failure = "no-webgpu" | "download" | "bad-file" | "device-lost";

/** A failure whose message is fit to show to a visitor. Values that are out of range throw a plain `Error`. */
export class LampgridError extends Error {
  override readonly name = "LampgridError";

  constructor(
    readonly code: Failure,
    message: string,
    cause?: unknown,
  ) {
    super(message, { cause });
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
