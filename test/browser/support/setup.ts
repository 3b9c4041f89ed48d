import { findChromium } from "./chromium.js";

/** Before any test's clock runs, as it may have to install. */
export function setup() {
  findChromium();
}
