/** For a server: the name of the first signal that asks it to stop. */
export function untilStopped(): Promise<string> {
  return new Promise((resolve) => process.once("SIGTERM", resolve).once("SIGINT", resolve));
}
