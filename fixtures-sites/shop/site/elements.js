const byId = (id) => document.getElementById(id);

export const elements = {
  account: byId('account'),
  carousel: byId('carousel'),
  cartCount: byId('cart-count'),
  cartLines: byId('cart-lines'),
  cartTotal: byId('cart-total'),
  checkout: byId('checkout'),
  clock: byId('clock'),
  detail: byId('detail'),
  orders: byId('orders'),
  problem: byId('problem'),
  products: byId('products'),
  search: byId('search'),
  summary: byId('summary'),
};
