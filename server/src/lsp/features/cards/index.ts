import type { Feature } from '../../feature';

export const cardFeatures: readonly Feature[] = [];
