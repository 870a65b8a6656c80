import { create, money } from './dom.js';
import { elements } from './elements.js';

function cartLine({ productId, name, price, quantity }) {
  return create(
    'li',
    {},
    create('span', {}, `${quantity} × ${name}`),
    create('span', {}, money(price * quantity)),
    create('button', { className: 'quiet', value: productId }, 'Remove'),
  );
}

export function showCart(cart) {
  elements.cartCount.textContent = cart.count;
  elements.cartLines.replaceChildren(...cart.items.map(cartLine));
  elements.cartTotal.textContent = money(cart.total);
}
