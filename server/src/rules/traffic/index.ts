import type { Rule } from '../rule';

export const trafficRules: readonly Rule[] = [];
