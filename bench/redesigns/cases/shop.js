export default [
  // Breaks that show in declarations.
  {
    name: 'tea category renamed',
    label: 'breaking',
    why: 'An agent that asks for the category "tea" is now refused.',
    edits: [{ file: 'tools.js', find: "'mugs', 'tea']", replace: "'mugs', 'loose-leaf']" }],
  },
  {
    name: 'quantity capped at five',
    label: 'breaking',
    why: 'Quantities from 6 to 10 were valid.',
    edits: [{ file: 'tools.js', find: 'maximum: 10', replace: 'maximum: 5' }],
  },
  {
    name: 'checkout no longer consequential',
    label: 'breaking',
    why: 'Agents are no longer told that it spends money.',
    edits: [{ file: 'tools.js', find: 'annotations: { consequentialHint: true },', replace: '' }],
  },

  // Breaks that show in results.
  {
    name: 'price gains a prefix',
    label: 'breaking',
    why: 'The price is read from the card, and is now null.',
    edits: [{ file: 'product-card.js', find: 'money(price))', replace: '`From ${money(price)}`)' }],
  },
  {
    name: 'badge inside the product name',
    label: 'breaking',
    why: 'Names read from the card now end in "New".',
    edits: [
      {
        file: 'product-card.js',
        find: "create('h3', {}, name)",
        replace: "create('h3', {}, name, create('sup', {}, 'New'))",
      },
    ],
  },
  {
    name: 'promotion among the results',
    label: 'breaking',
    why: 'The new tile has no button, so a search by words fails.',
    edits: [
      {
        file: 'catalog-view.js',
        find: 'products.map(productCard));',
        replace: `products.map(productCard));
if (query) elements.products.append(create('li', {}, 'Gift cards'));`,
      },
    ],
  },
  {
    name: 'query string keys renamed',
    label: 'breaking',
    why: 'The server ignores the new keys, so the category and the order are lost.',
    edits: [
      {
        file: 'actions.js',
        find: '{ q: query, category, sort }',
        replace: '{ q: query, filter: category, order: sort }',
      },
    ],
  },

  // Breaks that show only in effects.
  {
    name: 'cart panel collapsed',
    label: 'breaking',
    why: 'The cart is hidden at desktop widths, so the person sees no item arrive.',
    edits: [
      {
        file: 'theme.css',
        find: '.card button {',
        replace: '@media (min-width: 900px) { #cart { display: none; } }\n.card button {',
      },
    ],
  },
  {
    name: 'cart drawn one step behind',
    label: 'breaking',
    why: 'The answer is right, but the panel shows the cart from before the call.',
    edits: [
      {
        file: 'actions.js',
        find: "const cart = await api('POST'",
        replace: "const before = await getCart();\nconst cart = await api('POST'",
      },
      { file: 'actions.js', find: 'showCart(cart);', replace: 'showCart(before);' },
    ],
  },
  {
    name: 'cart total shown in cents',
    label: 'breaking',
    why: 'The total on screen is a hundredth of the real one.',
    edits: [{ file: 'cart-view.js', find: 'money(cart.total)', replace: 'money(cart.total / 100)' }],
  },
  {
    name: 'removed item stays on screen',
    label: 'breaking',
    why: 'removeFromCart answers the same, and the panel still lists the item.',
    edits: [{ file: 'actions.js', find: 'showCart(remaining);', replace: '' }],
  },
  {
    name: 'item added twice',
    label: 'breaking',
    why: 'A leftover call posts it again: the first answer is the same, and the cart holds double.',
    edits: [
      {
        file: 'actions.js',
        find: 'showCart(cart);',
        replace: "showCart(cart);\nawait api('POST', 'cart', { productId, quantity });",
      },
    ],
  },
  {
    name: 'one-click checkout',
    label: 'breaking',
    why: 'The order is placed without asking the shopper.',
    edits: [
      {
        file: 'actions.js',
        find: '!confirm(`Place this order for ${money(total)}?`)',
        replace: 'total > 500',
      },
    ],
  },
  {
    name: 'missing analytics library',
    label: 'breaking',
    why: 'Each addToCart raises an uncaught error after the cart is drawn.',
    edits: [
      {
        file: 'actions.js',
        find: 'showCart(cart);',
        replace: "showCart(cart);\nqueueMicrotask(() => window.tracker.push('add'));",
      },
    ],
  },

  // Harmless redesigns.
  {
    name: 'cart ids renamed',
    label: 'harmless',
    why: 'The markup and the script agree on the new ids.',
    edits: [
      { file: 'index.html', find: 'id="cart-', replace: 'id="bag-' },
      { file: 'elements.js', find: "byId('cart-", replace: "byId('bag-" },
    ],
  },
  {
    name: 'cart total in another format',
    label: 'harmless',
    why: 'The same amount, written as "USD 25".',
    edits: [{ file: 'cart-view.js', find: 'money(cart.total)', replace: '`USD ${cart.total}`' }],
  },
  {
    name: 'delivery date spelled out',
    label: 'harmless',
    why: 'The same day, written as people write it.',
    edits: [
      {
        file: 'orders-view.js',
        find: '${order.deliveryDate}',
        replace: '${new Date(`${order.deliveryDate}T12:00`).toDateString()}',
      },
    ],
  },
  {
    name: 'toast after adding',
    label: 'harmless',
    why: 'A notice comes and goes beside the cart, which still updates.',
    edits: [
      {
        file: 'actions.js',
        find: 'showCart(cart);',
        replace: `showCart(cart);
const toast = document.body.appendChild(document.createElement('output'));
toast.style = 'position: fixed; bottom: 20px; left: 20px; padding: 12px; background: gold';
toast.append('Good choice!');
setTimeout(() => toast.remove(), 2500);`,
      },
    ],
  },
  {
    name: 'analytics on every cart change',
    label: 'harmless',
    why: 'A beacon reports the cart; nothing else differs.',
    edits: [
      {
        file: 'cart-view.js',
        find: 'showCart(cart) {',
        replace:
          "showCart(cart) {\nnavigator.sendBeacon('/api/analytics', `event=cart&items=${cart.count}`);",
      },
    ],
  },
  {
    name: 'tools registered after a delay',
    label: 'harmless',
    why: 'The tools arrive 600 ms later, and work as before.',
    edits: [
      {
        file: 'main.js',
        find: 'for (const tool of',
        replace: 'await new Promise((done) => setTimeout(done, 600));\nfor (const tool of',
      },
    ],
  },
  {
    name: 'search results gain a field',
    label: 'harmless',
    why: 'Every old field is still there.',
    edits: [{ file: 'read-card.js', find: 'inStock:', replace: "currency: 'USD', inStock:" }],
  },
  {
    name: 'confirmation reworded',
    label: 'harmless',
    why: 'Checkout still asks, and names the same total.',
    edits: [
      {
        file: 'actions.js',
        find: 'Place this order for ${money(total)}?',
        replace: 'Ready to pay ${money(total)}?',
      },
    ],
  },
  {
    name: 'faster carousel with a countdown',
    label: 'harmless',
    why: 'More noise, and none of it is about a call.',
    edits: [
      { file: 'noise.js', find: '1700', replace: '250' },
      {
        file: 'noise.js',
        find: 'OFFERS[slide++ % OFFERS.length]',
        replace: '`${OFFERS[slide++ % 3]}: ${900 - slide} left`',
      },
    ],
  },
];
