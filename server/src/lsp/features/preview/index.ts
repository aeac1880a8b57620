import type { Feature } from '../../feature';

export const previewFeatures: readonly Feature[] = [];
