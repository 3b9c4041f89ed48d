import { expect, onTestFinished, test, vi } from "vitest";
import { startProgress } from "../../src/cli/progress.js";

test("a log gets no progress for quick work, and then a line now and then", () => {
  vi.useFakeTimers();
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => {
    write.mockRestore();
    vi.useRealTimers();
  });
  const progress = startProgress();
  for (const milliseconds of [100, 1000, 200, 6000]) {
    vi.advanceTimersByTime(milliseconds);
    progress.update(`${milliseconds} later`);
  }
  progress.clear();
  expect(write.mock.calls).toEqual([["1000 later\n"], ["6000 later\n"]]);
});
