import { defineConfig } from 'vitest/config';

// Apart from the other tests, because these install packages and so need the registry.
export default defineConfig({
  test: { include: ['test/packages/*.check.ts'], fileParallelism: false, testTimeout: 900_000 },
});
