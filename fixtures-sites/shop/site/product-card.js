import { create, money } from './dom.js';

export function productCard({ id, name, price, stock, picture }) {
  return create(
    'li',
    { className: 'card' },
    create('div', { className: 'picture' }, picture),
    create('h3', {}, name),
    create('p', { className: 'price' }, money(price)),
    create('button', { value: id, disabled: stock === 0 }, stock === 0 ? 'Sold out' : 'Add to cart'),
  );
}
