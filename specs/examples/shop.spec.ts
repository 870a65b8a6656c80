import { expect, test } from 'webmcp-harness';
import { startSite } from '../../fixtures-sites/serve.js';

// In your project, set baseURL and go to '/'.
let shop;
test.beforeAll(async () => {
  shop = await startSite('shop');
});
test.afterAll(() => shop.close());
test.beforeEach(({ page }) => page.goto(shop.url));

test('a shopper can fill the cart', async ({ webmcp }) => {
  await expect(webmcp).toHaveTool('searchProducts', { readOnly: true });

  const found = await webmcp.call('searchProducts', { query: 'kettle' });
  const cart = await webmcp.call('addToCart', { productId: found.value[0].id });

  expect(cart).toHaveResult({ count: 1, total: 49 });
  expect(cart.effects.seen.appeared).toContain('$49.00');
  await expect(webmcp).toMatchBaseline();
});

test('the checkout asks before it orders', async ({ webmcp }) => {
  await webmcp.call('addToCart', { productId: 'mug-1' });

  const declined = await webmcp.attempt('checkout', {}, { dialog: 'dismiss' });
  expect(declined).toHaveOutcome('refused');
  expect(declined.effects.requests.filter(({ writes }) => writes)).toEqual([]);

  const order = await webmcp.call('checkout', {}, { dialog: 'accept' });
  expect(order).toHaveResult({ status: 'confirmed' });
});
