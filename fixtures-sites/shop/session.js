import { randomBytes } from 'node:crypto';
import { PRODUCTS } from './catalog.js';

const DELIVERY_MS = 3 * 24 * 60 * 60 * 1000;

/** A request that the shop turns down, with the HTTP status that says why. */
export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export function findProduct(id) {
  const product = PRODUCTS.find((candidate) => candidate.id === id);
  if (!product) throw new Refusal(404, `There is no product "${id}".`);
  return product;
}

function summarise(quantities) {
  const items = [...quantities].map(([productId, quantity]) => {
    const { name, price } = findProduct(productId);
    return { productId, name, price, quantity };
  });
  const count = items.reduce((sum, item) => sum + item.quantity, 0);
  const total = items.reduce((sum, item) => sum + item.price * item.quantity, 0);
  return { items, count, total };
}

const ADAS_OLD_ORDER = {
  orderId: 'ord_5c1e9a07b3d2',
  status: 'delivered',
  deliveryDate: '2024-03-14',
  ...summarise([['tea-1', 2]]),
};

/** One visitor's cart and orders. */
export class Session {
  #quantities = new Map();
  #orders = [];

  cart() {
    return summarise(this.#quantities);
  }

  add({ productId, quantity = 1 }) {
    const { name, stock } = findProduct(productId);
    if (!Number.isInteger(quantity) || quantity < 1)
      throw new Refusal(400, 'The quantity must be 1 or more.');
    const wanted = (this.#quantities.get(productId) ?? 0) + quantity;
    if (wanted > stock) throw new Refusal(409, `We have ${stock} of the ${name} in stock.`);
    this.#quantities.set(productId, wanted);
    return this.cart();
  }

  remove(productId) {
    if (!this.#quantities.delete(productId)) throw new Refusal(404, `"${productId}" is not in the cart.`);
    return this.cart();
  }

  checkout() {
    if (this.#quantities.size === 0) throw new Refusal(409, 'The cart is empty.');
    const order = {
      orderId: `ord_${randomBytes(6).toString('hex')}`,
      status: 'confirmed',
      deliveryDate: new Date(Date.now() + DELIVERY_MS).toISOString().slice(0, 10),
      ...this.cart(),
    };
    this.#orders.unshift(order);
    this.#quantities.clear();
    return order;
  }

  history(user) {
    if (user !== 'ada') throw new Refusal(401, 'Sign in to see your orders.');
    return [...this.#orders, ADAS_OLD_ORDER];
  }

  order(orderId, user) {
    const orders = user === 'ada' ? this.history(user) : this.#orders;
    const order = orders.find((candidate) => candidate.orderId === orderId);
    if (!order) throw new Refusal(404, `There is no order "${orderId}".`);
    return order;
  }
}
