<script>
  import { enhance } from '$app/forms';
  import { createTRPCClient, httpBatchLink, httpBatchStreamLink } from '@trpc/client';
  import { io } from 'socket.io-client';
  import { onMount } from 'svelte';

  const { data } = $props();
  let form;
  let onSubmitted;

  function submit(text) {
    form.elements.text.value = text;
    form.requestSubmit();
    return new Promise((resolve) => (onSubmitted = resolve));
  }

  const submitting = () => async ({ update }) => {
    await update();
    onSubmitted?.();
  };

  function inOneBatch(link) {
    const { notes, history } = createTRPCClient({ links: [link({ url: '/trpc' })] });
    return (text) => Promise.allSettled([history.touch.mutate(), notes[data.operation].mutate({ text })]);
  }

  // Each tool says the same whatever happened, and the page shows nothing of it.
  function register(name, send) {
    document.modelContext.registerTool({
      name,
      description: 'Adds a note.',
      inputSchema: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },
      execute: ({ text }) => send(text).then(() => 'Added.'),
    });
  }

  onMount(() => {
    register('addByFormAction', submit);
    register('addByBatch', inOneBatch(httpBatchLink));
    register('addByStreamedBatch', inOneBatch(httpBatchStreamLink));
    // As by default, it starts with long polling and then moves to a WebSocket.
    const socket = io();
    socket.io.engine.once('upgrade', () =>
      register('addBySocket', (text) => socket.emitWithAck(data.operation, { text })),
    );
  });
</script>

<h1>Notes</h1>
<form method="POST" action="?/{data.operation}" bind:this={form} use:enhance={submitting}>
  <label>Text <input name="text" /></label>
  <button>Add</button>
</form>
