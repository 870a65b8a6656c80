// What the shop can do. The page's buttons and its tools both call these.
import { api } from './api.js';
import { showCart } from './cart-view.js';
import { showDetail, showProducts } from './catalog-view.js';
import { money } from './dom.js';
import { elements } from './elements.js';
import { showOrders } from './orders-view.js';
import { readCard } from './read-card.js';

export async function searchProducts({ query = '', category = '', sort = 'featured' }) {
  const products = await api('GET', `products?${new URLSearchParams({ q: query, category, sort })}`);
  showProducts(products, query);
  return [...elements.products.children].map(readCard);
}

export async function getProduct({ productId }) {
  const product = await api('GET', `products/${encodeURIComponent(productId)}`);
  showDetail(product);
  return product;
}

export function getCart() {
  return api('GET', 'cart');
}

export async function addToCart({ productId, quantity = 1 }) {
  const cart = await api('POST', 'cart', { productId, quantity });
  showCart(cart);
  return cart;
}

export async function removeFromCart({ productId }) {
  const remaining = await api('DELETE', `cart/${encodeURIComponent(productId)}`);
  showCart(remaining);
  return remaining;
}

export async function checkout() {
  const { count, total } = await getCart();
  if (count === 0) throw new Error('The cart is empty. Add a product first.');
  if (!confirm(`Place this order for ${money(total)}?`)) throw new Error('The shopper declined the order.');
  const placed = await api('POST', 'orders');
  showCart(await getCart());
  showOrders('Thank you!', [placed]);
  return placed;
}

export async function getOrder({ orderId }) {
  const order = await api('GET', `orders/${encodeURIComponent(orderId)}`);
  showOrders('Order status', [order]);
  return order;
}

export async function getOrderHistory() {
  const orders = await api('GET', 'orders');
  showOrders('Your orders', orders);
  return orders;
}
