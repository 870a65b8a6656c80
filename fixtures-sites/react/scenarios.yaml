scenarios:
  - name: add and complete a todo
    steps:
      - call: addTodo
        input: { title: Renew the passport, priority: high }
        as: todo
      - call: listTodos
        input: { status: open }
      - call: completeTodo
        input: { id: "${todo.id}" }
        expect: { value: { done: true } }
      - call: addTodo
        input: { title: Buy milk }
      - call: listTodos
