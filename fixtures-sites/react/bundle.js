import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

/** Bundles `main.jsx` from the given files, not from disk, so that overlays and edits reach the bundle. */
export async function bundleApp(files) {
  const resolveDir = fileURLToPath(new URL('.', import.meta.url));
  const siteFiles = {
    name: 'site-files',
    setup(plugin) {
      plugin.onResolve({ filter: /^\.\// }, ({ path, namespace, kind }) => {
        if (kind !== 'entry-point' && namespace !== 'site') return undefined;
        return { path: posix.normalize(path), namespace: 'site' };
      });
      plugin.onLoad({ filter: /./, namespace: 'site' }, ({ path }) => ({
        contents: files.get(path),
        loader: 'jsx',
        resolveDir,
      }));
    },
  };
  const { outputFiles } = await build({
    entryPoints: ['./main.jsx'],
    bundle: true,
    write: false,
    format: 'esm',
    jsx: 'automatic',
    define: { 'process.env.NODE_ENV': '"production"' },
    plugins: [siteFiles],
  });
  return outputFiles[0].text;
}
