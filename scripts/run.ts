import { spawnSync } from 'node:child_process';
import path from 'node:path';

export const ROOT: string = path.join(import.meta.dirname, '..');

/** Runs a program in the repository's root, on this terminal, and gives its exit status. */
export function run([program, ...args]: string[], env: Record<string, string> = {}): number {
  const { status, error } = spawnSync(program, args, {
    cwd: ROOT,
    stdio: 'inherit',
    env: { ...process.env, ...env },
  });
  if (error) console.error(`Could not run ${program}: ${error.message}`);
  return status ?? 1;
}

/** npm itself, through the Node that runs this script: on Windows `npm` needs a shell. */
export const NPM: string[] = process.env.npm_execpath
  ? [process.execPath, process.env.npm_execpath]
  : ['npm'];
