import { startAccount } from './account.js';
import { addToCart, checkout, getCart, removeFromCart, searchProducts } from './actions.js';
import { showCart } from './cart-view.js';
import { elements } from './elements.js';
import { startNoise } from './noise.js';
import { register } from './register.js';
import { SHOP_TOOLS } from './tools.js';

function on(type, element, action) {
  element.addEventListener(type, ({ target }) => {
    if (type === 'click' && !target.matches('button')) return;
    elements.problem.textContent = '';
    action(target.value).catch((error) => {
      elements.problem.textContent = error.message;
    });
  });
}

on('change', elements.search, (query) => searchProducts({ query }));
on('click', elements.products, (productId) => addToCart({ productId }));
on('click', elements.cartLines, (productId) => removeFromCart({ productId }));
on('click', elements.checkout, checkout);
startNoise();

// The first view is drawn before any tool exists, so that it cannot overwrite a tool's.
await Promise.all([searchProducts({}), getCart().then(showCart)]);
for (const tool of SHOP_TOOLS) register(tool);
startAccount();
