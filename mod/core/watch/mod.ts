export { type Checkout, CheckoutWatcher } from "./checkout_watcher.ts";
export { IS_EXACT } from "./folders.ts";
