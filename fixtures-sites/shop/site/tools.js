import * as actions from './actions.js';

const productId = {
  type: 'string',
  description: 'The id of a product, from searchProducts.',
  examples: ['mug-1'],
};

export const SHOP_TOOLS = [
  {
    name: 'searchProducts',
    description: 'Search the catalogue and show the results. Returns the id, name and price of each product.',
    properties: {
      query: {
        type: 'string',
        description: 'Words in the name of the product.',
        maxLength: 80,
        examples: ['kettle'],
      },
      category: {
        type: 'string',
        description: 'Search only this category.',
        enum: ['kettles', 'mugs', 'tea'],
      },
      sort: {
        type: 'string',
        description: 'The order of the results.',
        enum: ['featured', 'price-asc', 'price-desc', 'name'],
        default: 'featured',
      },
    },
    annotations: { readOnlyHint: true },
    run: actions.searchProducts,
  },
  {
    name: 'getProduct',
    description: 'Show one product, with its description, price and stock.',
    properties: { productId },
    required: ['productId'],
    annotations: { readOnlyHint: true },
    run: actions.getProduct,
  },
  {
    name: 'addToCart',
    description: 'Add a product to the cart. Returns the cart.',
    properties: {
      productId,
      quantity: { type: 'integer', description: 'How many to add.', minimum: 1, maximum: 10, default: 1 },
    },
    required: ['productId'],
    run: actions.addToCart,
  },
  {
    name: 'getCart',
    description: 'List the items in the cart, and their total in dollars.',
    annotations: { readOnlyHint: true },
    run: actions.getCart,
  },
  {
    name: 'removeFromCart',
    description: 'Take a product out of the cart. Returns the cart.',
    properties: { productId },
    required: ['productId'],
    run: actions.removeFromCart,
  },
  {
    name: 'checkout',
    description: 'Order everything in the cart, once the shopper confirms. Returns the order.',
    annotations: { consequentialHint: true },
    run: actions.checkout,
  },
  {
    name: 'getOrder',
    description: 'Show the status and the delivery date of one order.',
    properties: { orderId: { type: 'string', description: 'The id of an order, from checkout.' } },
    required: ['orderId'],
    annotations: { readOnlyHint: true },
    run: actions.getOrder,
  },
];

export const HISTORY_TOOL = {
  name: 'getOrderHistory',
  description: 'List the orders of the shopper who is signed in, newest first.',
  annotations: { readOnlyHint: true },
  run: actions.getOrderHistory,
};
