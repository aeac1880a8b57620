import type { Feature } from '../../feature';

export const delegationFeatures: readonly Feature[] = [];
