// Preloaded into the process that is measured.
const { writeSync } = require('node:fs');

if (process.send) {
  process.on('message', () => {
    global.gc();
    process.send(process.memoryUsage());
  });
} else {
  process.on('exit', () => writeSync(3, String(process.resourceUsage().maxRSS * 1024)));
}
