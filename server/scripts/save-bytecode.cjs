// Preloaded into a run of the command line, to save what V8 compiled during it. server/src/cli/bin.ts reads it back.
const { writeFileSync } = require('node:fs');
const vm = require('node:vm');

vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options);
    process.on('exit', () => writeFileSync(`${options.filename}.bytecode`, this.createCachedData()));
  }
};
