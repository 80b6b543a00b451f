import { readStart } from "../files/read.ts";
import { MAX_DOCUMENT_BYTES } from "./types.ts";

/** A file's text. One far past the size limit is cut, which leaves it past the limit for the reader to refuse. */
export function readDocumentFile(path: string): Promise<string> {
  // Twice the limit, since line endings and the byte-order mark do not count.
  return Promise.try(() => new TextDecoder().decode(readStart(path, 2 * MAX_DOCUMENT_BYTES + 8)));
}
