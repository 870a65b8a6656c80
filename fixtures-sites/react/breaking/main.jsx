import '@mcp-b/global';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import { getTodos } from './store.js';
import { TodoList } from './todo-list.jsx';
import { useTodoTools } from './tools.js';

// The fault: the list is copied into state once, so it no longer follows the store.
function App() {
  const [todos] = useState(getTodos);
  useTodoTools();
  return <TodoList todos={todos} />;
}

createRoot(document.getElementById('root')).render(<App />);
