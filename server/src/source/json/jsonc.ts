import type * as Jsonc from 'jsonc-parser';

export const jsonc = (): typeof Jsonc => require('jsonc-parser') as typeof Jsonc;
