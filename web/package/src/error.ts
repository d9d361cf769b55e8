export class TesseraError extends Error {
  override readonly name = "TesseraError";

  constructor(
    /**
     * - "input": the request was refused, and the engine goes on.
     * - "closed": the engine has been closed.
     * - "failed": the engine did not load, or its worker died. Open another.
     */
    readonly kind: "input" | "closed" | "failed",
    message: string,
  ) {
    super(message);
  }
}

export function messageOf(cause: unknown): string {
  return cause instanceof Error ? cause.message : String(cause);
}
