// How one thread stops the work of another. The flag is in shared memory, as a busy thread reads no messages.

export type StopFlag = Int32Array;

export const newStopFlag = (): StopFlag => new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));

export const setStopped = (flag: StopFlag, stopped: boolean): void => void Atomics.store(flag, 0, Number(stopped));

export const isStopped = (flag: StopFlag): boolean => Atomics.load(flag, 0) !== 0;

/** For `Limits.signal` to call. */
export function throwIfStopped(flag: StopFlag): void {
  if (isStopped(flag)) throw new Error("the job was stopped");
}
