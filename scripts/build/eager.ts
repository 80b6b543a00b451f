import * as esbuild from "esbuild";

/** As esbuild prints one at the top level, where only its last line is not indented. */
const DECLARATION = /^((?:async )?function\*?) ([\w$]+)(\([^]*?^})$/gm;

/**
 * Deno's code cache holds only the functions that V8 compiles at once, which are those in parentheses. The rest are
 * compiled again on every run. This puts all of a module's functions in parentheses, first, as they were hoisted.
 */
export async function compileEagerly(path: string): Promise<void> {
  const { code } = await esbuild.transform(await Deno.readTextFile(path));
  const functions = [...code.matchAll(DECLARATION)].map(([, kind, name, rest]) => `var ${name} = (${kind} ${rest});`);
  const eager = functions.join("\n") + code.replace(DECLARATION, "");
  await Deno.writeTextFile(path, (await esbuild.transform(eager, { minifyWhitespace: true })).code);
}
