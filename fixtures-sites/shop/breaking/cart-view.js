import { create, money } from './dom.js';
import { elements } from './elements.js';

// The fault: the cart is now drawn in a drawer, and nothing opens the drawer.
const drawer = create('dialog', { className: 'panel' });
document.body.append(drawer);
elements.cartTotal.textContent = money(0);

export function showCart({ items, total }) {
  const lines = items.map(({ name, quantity }) => create('p', {}, `${name} (${quantity})`));
  drawer.replaceChildren(create('h2', {}, 'Your bag'), ...lines, create('strong', {}, money(total)));
}
