// The pass rate of a real model on the shop. docs/accuracy.md says how to start one. Flags go on to `run`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { startSite } from '../../fixtures-sites/serve.js';

process.chdir(fileURLToPath(new URL('../..', import.meta.url)));

const FILES = [
  'fixtures-sites/shop/agent.yaml',
  'bench/agent/cart.yaml',
  'fixtures-sites/shop/agent-cart.yaml',
];
const FLAGS = ['--allow=write', '--trials=10', '--temperature=0.3', '--max-turns=4', '--workers=1'];

const shop = await startSite('shop');
const args = ['dist/cli/main.js', 'run', shop.url, ...FILES, ...FLAGS, ...process.argv.slice(2)];
const [code] = await once(spawn(process.execPath, args, { stdio: 'inherit' }), 'close');
await shop.close();
// A low pass rate is a result. Only being unable to measure is an error.
process.exitCode = code === 1 ? 0 : (code ?? 2);
