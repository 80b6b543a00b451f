// The window's one door to the daemon.
export { failedWith, Failure, messageOf } from "../../mod/core/errors/mod.ts";
export { call, connection, fetchCode, type Input, type Output, resubscribe } from "./connection.ts";
export { Live, live, putFirst, until } from "./live.ts";
export { type Preference, preference } from "./preferences.ts";
