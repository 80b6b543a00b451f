/** The log and its one older part each stay under this. */
export const MAX_LOG_BYTES = 1024 * 1024;
const MAX_ENTRY_CHARS = 8000;

/** Never give it prompts, terminal output or environment values. */
export interface Log {
  info(message: string): void;
  error(message: string, cause: unknown): void;
}

export function openLog(path: string): Log {
  function write(level: string, message: string): void {
    const entry = new TextEncoder().encode(
      `${new Date().toISOString()} ${level} ${message.slice(0, MAX_ENTRY_CHARS)}\n`,
    );
    try {
      using file = Deno.openSync(path, { create: true, append: true, mode: 0o600 });
      const isFull = file.statSync().size + entry.length > MAX_LOG_BYTES;
      if (isFull) Deno.renameSync(path, `${path}.1`);
      Deno.writeFileSync(path, entry, { append: true, mode: 0o600 });
    } catch {
      // A full disk must not turn logging a problem into another one.
    }
  }
  return {
    info: (message) => write("info ", message),
    error: (message, cause) => write("error", `${message}: ${Deno.inspect(cause)}`),
  };
}

/** Logs what nobody caught and carries on, so that one failing job or screen does not end the thread for the others. */
export function surviveStrayErrors(log: Log): void {
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    log.error("Unhandled rejection", event.reason);
  });
  addEventListener("error", (event) => {
    event.preventDefault();
    log.error("Uncaught error", event.error);
  });
}
