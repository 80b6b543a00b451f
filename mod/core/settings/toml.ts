import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import type { z } from "zod";
import { Failure } from "../errors/mod.ts";
import { describeIssue } from "../rpc/schemas.ts";

type Path = PropertyKey[];

export interface TomlDocument {
  values: Record<string, unknown>;
  /** The value of a top-level key, checked against a schema. */
  read<Value>(key: string, schema: z.ZodType<Value>): Value;
}

/** Every mistake, of syntax or of meaning, is reported with its line and column. */
export function parseToml(text: string, file: string): TomlDocument {
  function mistake(line: number, column: number, reason: string): Failure {
    return new Failure(`${file}:${line}:${column + 1}: ${reason.replace(/\.$/, "")}; correct the file and try again.`);
  }

  let program: AST.TOMLProgram;
  let values: Record<string, unknown>;
  try {
    program = parseTOML(text);
    values = getStaticTOMLValue(program) as Record<string, unknown>;
  } catch (error) {
    // The parser puts each character of a value on the stack.
    if (error instanceof RangeError) {
      throw new Failure(
        `${file}: a value is over 100,000 characters long or nested too deeply; correct the file and try again.`,
      );
    }
    throw error instanceof ParseError ? mistake(error.lineNumber, error.column, error.message) : error;
  }
  return {
    values,
    read(key, schema) {
      const { data, error } = schema.safeParse(values[key], { reportInput: true });
      if (!error) return data;
      const issue = { ...error.issues[0]!, path: [key, ...error.issues[0]!.path] };
      const { line, column } = nearestNode(program, issue.path).loc.start;
      throw mistake(line, column, describeIssue(issue));
    },
  };
}

/** The node written for `target`, or for as much of that path as the file has. */
function nearestNode(program: AST.TOMLProgram, target: Path): AST.TOMLNode {
  let nearest: { node: AST.TOMLNode; shared: number } = { node: program, shared: 0 };
  for (const [path, node] of nodesOf(program.body[0], [])) {
    const shared = [...path, undefined].findIndex((step, index) => step === undefined || step !== target[index]);
    if (shared > nearest.shared) nearest = { node, shared };
  }
  return nearest.node;
}

function* nodesOf(node: AST.TOMLNode, parent: Path): Generator<[Path, AST.TOMLNode]> {
  if (node.type === "TOMLKeyValue") return yield* nodesOf(node.value, [...parent, ...getStaticTOMLValue(node.key)]);
  const path = node.type === "TOMLTable" ? node.resolvedKey : parent;
  yield [path, node];
  if (node.type === "TOMLArray") {
    for (const [index, element] of node.elements.entries()) yield* nodesOf(element, [...path, index]);
  } else if ("body" in node) {
    for (const child of node.body) yield* nodesOf(child, path);
  }
}
