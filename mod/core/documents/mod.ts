// The YAML and template layer of workflows and smoke tests.
//
// A format is a function that reads `Field`s into plain data, which can be stored as JSON. A reader that meets a wrong
// value records a problem there and gives undefined, so one pass finds every problem:
//
//   const readRecipe = (text: string): Reading<Recipe> =>
//     readDocument(text, { noun: "recipe", keys: ["inputs", "steps"] }, (top) => ({
//       inputs: readInputs(top.get("inputs"), ["text", "choice"]),
//       steps: top.required("steps").list().map((item) => {
//         const step = item.map(["id", "say", "timeout"]);
//         const say = step.required("say").template((name) => unknownVariable(name, ["run.id"]));
//         return { id: step.required("id").id()!, say: say!, timeoutMs: step.get("timeout").duration() };
//       }),
//     }));
//
// `value` is set only when there is no problem, so those `!` are safe. Then `resolveInputs` checks a run's answers,
// `render` fills a template, and `readCatalog` reads a folder.
//
// This module loads the YAML parser: the daemon and `ys` `import()` a format. These files are light enough to import
// directly: types.ts, template.ts, inputs.ts, catalog.ts (daemon only) and validate_cli.ts (`ys` only).
export { readDocument } from "./document.ts";
export type { Field, Fields, Reference } from "./field.ts";
export { readInputs, resolveInputs } from "./inputs.ts";
export { onlyVariable, render, unknownVariable } from "./template.ts";
export * from "./types.ts";
