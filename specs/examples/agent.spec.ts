import { expect, scriptedModel, test } from 'webmcp-harness';
import { startSite } from '../../fixtures-sites/serve.js';

test('an agent adds the cheapest mug', async ({ page, agent }) => {
  // In your project, use baseURL for the site. Drop `model` to ask the one that .env names.
  const shop = await startSite('shop');
  const model = await scriptedModel([
    { call: 'searchProducts', input: { category: 'mugs', sort: 'price-asc' } },
    ({ last }) => ({ call: 'addToCart', input: { productId: last[0].id } }),
    'The Enamel Mug is in your cart.',
  ]);

  try {
    await page.goto(shop.url);
    const run = await agent.run('Add the cheapest mug to my cart', { model });

    expect(run).toHaveCalledTools([
      { functionName: 'addToCart', arguments: { productId: 'mug-1' }, result: { total: 12.5 } },
    ]);
  } finally {
    await Promise.all([model.close(), shop.close()]);
  }
});
