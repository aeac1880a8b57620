import type { Rule } from '../rule';

export const cardRules: readonly Rule[] = [];
