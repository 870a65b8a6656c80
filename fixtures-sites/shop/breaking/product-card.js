import { create, money } from './dom.js';

// The fault: read-card.js still expects a bare amount in `.price`.
export function productCard({ id, name, price, stock, picture }) {
  return create(
    'li',
    { className: 'card' },
    create('h3', {}, name),
    create('p', { className: 'price' }, `Now ${money(price)}`),
    create('div', { className: 'picture' }, picture),
    create('button', { value: id, disabled: stock === 0 }, stock === 0 ? 'Sold out' : 'Add to bag'),
  );
}
