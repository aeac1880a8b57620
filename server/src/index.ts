export type { LintDiagnostic, LintEdit, LintFix, LintResult } from './engine/result';
export * from './library/delegation';
export { lint, type LintOptions } from './library/lint';
