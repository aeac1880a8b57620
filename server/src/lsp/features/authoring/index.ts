import type { Feature } from '../../feature';

export const authoringFeatures: readonly Feature[] = [];
