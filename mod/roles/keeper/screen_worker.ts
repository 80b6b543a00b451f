import { screenJobs } from "../../core/terminal/screen/jobs.ts";
import { serveJobs } from "../../core/worker/inside.ts";
import { returnMemorySoon } from "./memory.ts";

// An error in one screen's timer would end the thread, and every other screen with it.
for (const type of ["error", "unhandledrejection"]) addEventListener(type, (event) => event.preventDefault());

serveJobs(screenJobs(returnMemorySoon));
