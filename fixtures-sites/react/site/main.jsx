import '@mcp-b/global';
import { useSyncExternalStore } from 'react';
import { createRoot } from 'react-dom/client';
import { getTodos, subscribe } from './store.js';
import { TodoList } from './todo-list.jsx';
import { useTodoTools } from './tools.js';

function App() {
  const todos = useSyncExternalStore(subscribe, getTodos);
  useTodoTools();
  return <TodoList todos={todos} />;
}

createRoot(document.getElementById('root')).render(<App />);
