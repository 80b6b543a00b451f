import { Buffer } from "node:buffer";
import { splitRecords } from "./plumbing.ts";

export interface Changed {
  /** As bytes, so that a name which is not UTF-8 reaches git as it left. */
  name: Buffer;
  /** Git's letter for the change, where it gave one. */
  code?: string;
}

/** The working files that differ from the index, in the output of `git status --porcelain -z --no-renames`. */
export function changedIn(listing: Uint8Array): Changed[] {
  return splitRecords(Buffer.from(listing).toString("latin1")).filter((record) => /^.[^ ] ./s.test(record))
    .map((record) => ({ name: Buffer.from(record.slice(3).replace(/\/$/, ""), "latin1"), code: record[1] }));
}
