import { resolve } from 'node:path';
import { replaceFile } from '../../disk/write';
import { applyFixes } from '../../engine/apply-fixes';
import { Workspace } from '../../engine/workspace';
import type { DecodedText } from '../../source/encoding';
import { FORMATS, type FormatName } from '../formats';
import { whyNotA2A } from '../input';
import { complain, EXIT, show } from '../terminal';
import { Inputs } from './inputs';

export interface CheckOptions {
  readonly format: FormatName;
  readonly fix?: boolean;
  readonly unsafeFixes?: boolean;
  readonly card?: string;
}

export async function check(args: readonly string[], options: CheckOptions): Promise<number> {
  const inputs = new Inputs();
  for (const argument of args) await inputs.add(argument);
  const workspace = new Workspace(inputs, { overrides: options.card ? { card: resolve(options.card) } : {} });
  const paths: string[] = [];
  for (const [path, isNamed] of inputs.paths) {
    const { document } = workspace.track(path);
    if (document.unread && isNamed) inputs.failures.push(`${show(path)} ${document.unread.failure}.`);
    else if (document.kind || isNamed) paths.push(path);
    if (!document.kind && isNamed && !document.unread) complain(`${show(path)} ${whyNotA2A(document)}`);
  }
  for (const path of options.fix ? paths : []) {
    const { text, count } = applyFixes(workspace, path, options.unsafeFixes ? ['safe', 'unsafe'] : ['safe']);
    if (count > 0) replaceFile(path, workspace.document(path).content as DecodedText, text);
    workspace.changed([path]);
  }
  const reports = paths.map((path) => workspace.report(path, { isNamed: true }));
  process.stdout.write(FORMATS[options.format]({ reports, fixed: 0 }));
  inputs.failures.forEach(complain);
  if (inputs.failures.length > 0 || !reports.some(({ document }) => document.kind)) return EXIT.failed;
  return reports.some(({ diagnostics }) => diagnostics.some(({ severity }) => severity === 'error')) ? EXIT.errorsFound : EXIT.clean;
}
