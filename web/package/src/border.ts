/** Checks on what WebAssembly or JSON would otherwise turn silently into another value. */

const U32_END = 2 ** 32;

/** JSON in which typed arrays are lists. */
export function toJson(record: unknown): string {
  return JSON.stringify(record, (key, value: unknown) => {
    if (typeof value === "number" && !Number.isFinite(value)) {
      throw new RangeError(
        `${/^\d*$/.test(key) ? "a component" : `\`${key}\``} is ${value}, and must be finite`,
      );
    }
    return ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;
  });
}

export function whole(value: number, what: string, least = 0, most = U32_END - 1): number {
  if (!Number.isInteger(value) || value < least || value > most) {
    throw new RangeError(`${what} must be a whole number from ${least} to ${most}, not ${value}`);
  }
  return value;
}

/** An object of the module's, until it is closed. The garbage collector frees one that never is. */
export class Owned<Raw extends { free(): void }> {
  #raw: Raw | undefined;

  constructor(
    raw: Raw,
    private readonly what: string,
  ) {
    this.#raw = raw;
  }

  get isOpen(): boolean {
    return this.#raw !== undefined;
  }

  get raw(): Raw {
    if (!this.#raw) {
      throw new Error(`the ${this.what} has been closed`);
    }
    return this.#raw;
  }

  close(): void {
    this.#raw?.free();
    this.#raw = undefined;
  }
}
