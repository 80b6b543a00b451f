import { screenJobs } from "../../core/terminal/screen/jobs.ts";
import { serveJobs } from "../../core/worker/inside.ts";
import { returnMemorySoon } from "./memory.ts";

serveJobs(screenJobs(returnMemorySoon));
