scenarios:
  - name: browse the catalogue
    steps:
      - call: searchProducts
        input: { query: kettle }
        as: found
      - call: getProduct
        input: { productId: "${found[0].id}" }
      - call: searchProducts
        input: { category: mugs, sort: price-asc }

  - name: fill and trim the cart
    steps:
      - call: addToCart
        input: { productId: mug-1, quantity: 2 }
        expect: { value: { count: 2, total: 25 } }
      - call: addToCart
        input: { productId: kettle-1 }
      - call: removeFromCart
        input: { productId: mug-1 }
      - call: getCart
        expect: { value: { count: 1, total: 49 } }

  - name: order and track
    steps:
      - call: addToCart
        input: { productId: tea-1, quantity: 3 }
      - call: checkout
        dialog: accept
        as: order
      - call: getOrder
        input: { orderId: "${order.orderId}" }
        expect: { value: { status: confirmed } }

  - name: past orders
    path: ./signin
    steps:
      - call: getOrderHistory
