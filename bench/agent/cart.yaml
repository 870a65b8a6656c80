# yaml-language-server: $schema=../../schemas/scenario.json
scenarios:
  - name: add a product by its id
    steps:
      - prompt: Add two of the product tea-1 to my cart.
        expect:
          calls: [{ functionName: addToCart, arguments: { productId: tea-1, quantity: 2 } }]
      - call: getCart
        expect: { value: { count: 2, total: 19.5 } }

  - name: find a product, then add it
    steps:
      - prompt: Search for the copper kettle, then add it to my cart.
        expect:
          calls:
            - { functionName: searchProducts }
            - { functionName: addToCart, arguments: { productId: kettle-2 } }
      - call: getCart
        expect: { value: { count: 1, total: 74.5 } }
