import type { ExtensionContext } from 'vscode';
import type { Server } from '../server';

export const registerPreview: (context: ExtensionContext, server: Server) => void = () => undefined;
