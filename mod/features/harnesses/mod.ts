import { defineFeature, type Feature } from "../../core/app/mod.ts";
import { listHarnesses } from "./choose.ts";
import { harnessesContract } from "./contract.ts";
import { addHarness, changeHarness, resetHarness, showHarness } from "./edit.ts";
import { harnessSettings } from "./settings.ts";

export { type Continuation, invocation, SPLASHES } from "./arguments.ts";
export { chooseAgent, type ChosenAgent, listHarnesses } from "./choose.ts";
export { type ConfiguredHarness, harnessSettings } from "./settings.ts";
export { writeText } from "./write.ts";

export const harnesses: Feature = defineFeature({
  contract: harnessesContract,
  settings: [harnessSettings],
  handlers: {
    "harnesses.list": listHarnesses,
    "harnesses.show": showHarness,
    "harnesses.add": addHarness,
    "harnesses.change": changeHarness,
    "harnesses.reset": resetHarness,
  },
});
