import { afterAll, beforeAll, expect, test } from 'vitest';
import { card } from '../support/samples';
import { openEditor } from './support/editor';

let editor;
beforeAll(async () => {
  editor = await openEditor({ files: { 'indexer.json': card() } });
  await editor.showProblems();
});
afterAll(() => editor?.close());

test('a fault shows as it is typed, and the light bulb repairs it', async () => {
  await editor.open('indexer.json');
  await editor.replace('defaultInputModes', 'default_input_modes');
  await expect.poll(editor.problems).toEqual([expect.stringContaining('"default_input_modes" must be spelt "defaultInputModes"')]);
  await editor.quickFix('Rename to "defaultInputModes"', { screenshot: 'structure' });
  await expect.poll(editor.problems).toEqual([]);
  expect(await editor.text()).toBe(card());
});
