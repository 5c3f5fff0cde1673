import { pbkdf2 } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { settings } from './settings.mjs';

export async function start() {
  const key = new Promise((resolve) => {
    pbkdf2('secret', settings.salt, 800_000, 32, 'sha256', () => resolve());
  });
  await stat('.');
  console.log('disk is healthy');
  await key;
  console.log('key ready');
}
