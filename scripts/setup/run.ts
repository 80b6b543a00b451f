/** Runs a program on this terminal, and says whether it succeeded. */
export async function succeeds([program, ...args]: string[], options: Deno.CommandOptions = {}): Promise<boolean> {
  try {
    return (await new Deno.Command(program!, { args, ...options }).spawn().status).success;
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return false;
    throw error;
  }
}

/** The error names no argument, since one may be a secret. */
export async function mustRun(argv: string[], options?: Deno.CommandOptions): Promise<void> {
  if (!await succeeds(argv, options)) throw new Error(`${argv[0]} failed, or is not installed.`);
}

export const SILENT = { stdin: "null", stdout: "null", stderr: "null" } as const;
