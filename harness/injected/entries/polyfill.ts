// A bundle of its own, so that a browser with native WebMCP never runs it.
export { initializeWebMCPPolyfill } from '@mcp-b/webmcp-polyfill';
