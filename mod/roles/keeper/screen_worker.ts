import { openLog, surviveStrayErrors } from "../../core/log/mod.ts";
import { dataPath, profileFromArgs } from "../../core/profile/mod.ts";
import { screenJobs } from "../../core/terminal/screen/jobs.ts";
import { serveJobs } from "../../core/worker/inside.ts";
import { returnMemorySoon } from "./memory.ts";

surviveStrayErrors(openLog(dataPath(profileFromArgs(Deno.args).profile, "keeper.log")));
serveJobs(screenJobs(returnMemorySoon));
