import { ProcessTree } from '../src/process/supervisor/process-tree.ts';

test("a jail that has no root of its own yet is not charged for the host's processes", () => {
  expect(new ProcessTree(process.pid).measure()).toEqual({ cpuMs: 0, threads: 0, residentPages: 0 });
});
