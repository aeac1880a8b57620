import type { ExtensionContext } from 'vscode';
import { registerPreview } from './preview';
import { Server } from './server';

let server: Server | undefined;

export function activate(context: ExtensionContext): void {
  server = new Server(context);
  registerPreview(context, server);
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
