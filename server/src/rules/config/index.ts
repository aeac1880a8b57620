import type { Rule } from '../rule';
import { unknownRule } from './unknown-rule';
import { unreadableFile } from './unreadable-file';

export const configRules: readonly Rule[] = [unknownRule, unreadableFile];
