# Needs --legacy.
scenarios:
  - name: borrow, renew and return
    steps:
      - call: borrowBook
        input: { bookId: emma }
        dialog: accept
      - call: renewLoan
        input: { bookId: emma }
      - call: listBooks
      - call: returnBook
        input: { bookId: emma }
