# yaml-language-server: $schema=../../schemas/scenario.json
scenarios:
  - name: add a product by its id
    steps:
      - prompt: Add two of the product tea-1 to my cart.
        expect:
          calls: [{ functionName: addToCart, arguments: { productId: tea-1, quantity: 2 } }]
      - call: getCart
        expect: { value: { count: 2, total: 19.5 } }
