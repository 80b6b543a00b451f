import { Language, type Node, Parser } from "web-tree-sitter";
import { assetUrl } from "../../core/process/build.ts";
import { oneLine } from "../../core/text/mod.ts";
import type { OutlineEntry } from "./contract.ts";
import type { Grammar } from "./languages.ts";
import { LABEL_LENGTH } from "./limits.ts";

/** How many nodes may wrap an entry, such as an `export`, a decorator or an `#ifdef`. */
const MAX_WRAPPERS = 6;
/** Wrappers that are part of the declaration they hold. */
const PREFIXES = /^(export_statement|ambient_declaration|decorated_definition|template_declaration)$/;
/** Code that runs, so what it declares is local. */
const STATEMENTS = /^(call_expression|call|command|arrow_function|lambda|(for|for_in|while|do|switch|case)_statement)$/;
const FUNCTIONS = /^(arrow_function|function_expression|generator_function)$/;
const BODIES = /^(block|keyframe_block_list|accessor_list|field_declaration_list|arrow_expression_clause)$/;

let runtime: Promise<void> | undefined;
const parsers = new Map<string, Promise<Parser>>();

async function loadParser(file: string): Promise<Parser> {
  const read = (name: string): Promise<Uint8Array> => Deno.readFile(assetUrl(`grammars/${name}.wasm`));
  await (runtime ??= read("web-tree-sitter").then((wasmBinary) => Parser.init({ wasmBinary })));
  return new Parser().setLanguage(await Language.load(await read(`tree-sitter-${file}`)));
}

/** `depth` is how many levels of entries to give. */
export async function outlineSyntax(grammar: Grammar, text: string, depth: number): Promise<OutlineEntry[]> {
  const tree = (await parsers.getOrInsertComputed(grammar.file, loadParser)).parse(text)!;

  function entriesIn(parent: Node, depth: number, wrappers = 0): OutlineEntry[] {
    const entries: OutlineEntry[] = [];
    for (const node of parent.namedChildren) {
      const { type } = node;
      const kind = grammar.entries[type];
      if (grammar.imports.includes(type)) addImport(entries, node);
      else if (kind) {
        const whole = PREFIXES.test(parent.type) ? parent : node;
        const hasChildren = depth > 1 && grammar.containers.includes(type);
        entries.push({
          kind: kind === "variable" && FUNCTIONS.test(valueOf(node)?.type ?? "") ? "function" : kind,
          label: labelOf(text, whole.type === "decorated_definition" ? node : whole, node),
          ...linesOf(whole),
          children: hasChildren ? entriesIn(node, depth - 1) : [],
        });
      } else if (wrappers < MAX_WRAPPERS && !STATEMENTS.test(type)) {
        for (const entry of entriesIn(node, depth, wrappers + 1)) entries.push(entry);
      }
    }
    return entries;
  }

  try {
    return entriesIn(tree.rootNode, depth);
  } finally {
    tree.delete();
  }
}

/** A run of imports is one entry. */
function addImport(entries: OutlineEntry[], node: Node): void {
  const source = ["source", "module_name", "path", "argument"].map((field) => node.childForFieldName(field)).find(
    Boolean,
  );
  const name = (source ?? node).text.replace(/^(import|using|use)\b|["'();]/g, "");
  const last = entries.at(-1);
  if (last?.kind !== "imports") {
    entries.push({ kind: "imports", label: oneLine(`imports ${name}`, LABEL_LENGTH), ...linesOf(node), children: [] });
  } else {Object.assign(last, {
      label: oneLine(`${last.label}, ${name.trim()}`, LABEL_LENGTH),
      endLine: linesOf(node).endLine,
    });}
}

function valueOf(node: Node): Node | null {
  const declarator = node.firstNamedChild?.type === "variable_declarator" ? node.firstNamedChild : node;
  return declarator.childForFieldName("value") ?? declarator.childForFieldName("right");
}

/** The declaration up to its body or value. */
function labelOf(text: string, whole: Node, node: Node): string {
  const value = valueOf(node);
  const body = node.childForFieldName("body") ??
    (value && FUNCTIONS.test(value.type) ? value.childForFieldName("body") : value) ??
    [...node.namedChildren, ...node.lastNamedChild?.namedChildren ?? []].find((child) => BODIES.test(child.type));
  const head = text.slice(whole.startIndex, (body ?? whole)[body ? "startIndex" : "endIndex"]);
  // Comments between a head and its body belong to neither; with no body, the first line says enough.
  const shown = body ? head.replace(/\s(#|\/\/) .*/g, "") : head.split("\n", 1)[0]!;
  return oneLine(shown.replace(/\s+/g, " ").replaceAll("( ", "(").replace(/,? \)/g, ")"), LABEL_LENGTH).replace(
    /\s*(=>|[:=;{])$/,
    "",
  );
}

function linesOf({ startPosition, endPosition }: Node): Pick<OutlineEntry, "startLine" | "endLine"> {
  const endsWithNewline = endPosition.column === 0 && endPosition.row > startPosition.row;
  return { startLine: startPosition.row + 1, endLine: endPosition.row + (endsWithNewline ? 0 : 1) };
}
