import { GoConverter } from './go';
import { JavaScriptConverter } from './javascript';
import type { Program } from './program';
import { PythonConverter } from './python';

/** By the ids that editors use. */
export type Language = 'python' | 'go' | 'typescript' | 'typescriptreact' | 'javascript';

/** Loads the grammar of the language on first use. The code is parsed, never run. */
export function readProgram(source: string, language: Language): Program {
  // The grammars take a byte order mark for a letter. A line break keeps every offset, and indents nothing.
  const text = source.replace(/^\uFEFF/, '\n');
  switch (language) {
    case 'python':
      return new PythonConverter(text).read();
    case 'go':
      return new GoConverter(text).read();
    case 'typescript':
      return new JavaScriptConverter(text, 'ts').read();
    case 'typescriptreact':
      return new JavaScriptConverter(text, 'ts jsx').read();
    case 'javascript':
      return new JavaScriptConverter(text, 'jsx').read();
  }
}
