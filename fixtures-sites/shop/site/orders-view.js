import { create, money } from './dom.js';
import { elements } from './elements.js';

function orderSummary(order) {
  return create(
    'div',
    { className: 'order' },
    create('h3', {}, `Order ${order.orderId}`),
    create('p', {}, `${money(order.total)}, ${order.status}`),
    create('p', {}, `Delivery: ${order.deliveryDate}`),
  );
}

export function showOrders(heading, orders) {
  elements.orders.replaceChildren(create('h2', {}, heading), ...orders.map(orderSummary));
  elements.orders.hidden = false;
}
