import { create } from './dom.js';

export function productCard({ id, name, price, stock, picture }) {
  return create(
    'li',
    { className: 'row' },
    create('span', { className: 'row__icon' }, picture),
    create('strong', { className: 'row__title' }, name),
    create('data', { value: price }, `${price.toFixed(2)} USD`),
    create('button', { value: id, disabled: stock === 0 }, stock === 0 ? 'Back soon' : 'Add'),
  );
}
