import { z } from "zod";
import type { Contract } from "../../core/rpc/contract.ts";
import { pathText, reference } from "../../core/rpc/schemas.ts";
import { plain } from "../../core/rpc/veil.ts";

export interface OutlineEntry {
  /** Such as `function`, `class`, `imports`, `heading` or `key`. */
  kind: string;
  /** The declaration without its body, on one line. */
  label: string;
  /** Counted from 1, and inclusive. */
  startLine: number;
  endLine: number;
  children: OutlineEntry[];
}

export interface Outline {
  language: string;
  lines: number;
  entries: OutlineEntry[];
}

export const outlinesContract = {
  "outlines.ofText": {
    kind: "query",
    summary: "Outline a file's text, in the language its name implies; null when that has no outline",
    access: "anyone",
    input: z.object({ name: pathText, text: z.string() }),
    output: plain<Outline | null>(),
  },
  "outlines.ofFile": {
    kind: "query",
    summary: "Outline one of a workspace's files with line ranges, to then read only the part that matters",
    access: "anyone",
    input: z.object({ workspace: reference, path: pathText }),
    output: plain<Outline>(),
  },
} as const satisfies Contract;
