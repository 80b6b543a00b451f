// The one reader of each agent's saved conversations. It needs no daemon, so a Worker can import it.
export { parseJson } from "./_format.ts";
export { wholeLines } from "./_lines.ts";
export type * from "./contract.ts";
export { codexConversationId } from "./formats/codex.ts";
export {
  entriesOf,
  findTranscript,
  historyOf,
  listTranscripts,
  placeOf,
  placesOf,
  readTranscript,
  type Segment,
  startOf,
} from "./read.ts";
export { turnAfter, TurnReader } from "./turns.ts";
