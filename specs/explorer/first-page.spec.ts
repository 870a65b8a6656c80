import { expect, pageWith, test } from '../support/test.js';
import { linksTo, reader } from './support.js';

test('a site that needs --legacy is told so before a link is followed', async ({ serve, cli }) => {
  const older = "navigator.modelContext?.registerTool({ name: 'a', description: 'A.', execute() {} });";
  const site = await serve({ '/': pageWith(older, linksTo('/next')), '/next': pageWith(older) });
  expect(await cli(['record', site.url])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--legacy'),
  });
  expect(site.requests.map(({ url }) => url)).not.toContain('/next');
});

test('a folder that was built for a base path is served there', async ({ cli, folder }) => {
  folder.write({
    'dist/index.html': pageWith('') + '<script src="/shop/assets/main.js"></script>',
    'dist/assets/main.js': reader('getHours'),
  });
  expect((await cli(['tools', 'dist'])).stdout).toContain('getHours');
});
