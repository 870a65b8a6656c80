export default [
  // Breaks that show in declarations.
  {
    name: 'second corner required',
    label: 'breaking',
    why: 'An input with only topLeft was valid.',
    edits: [{ file: 'tool.js', find: "required: ['topLeft']", replace: "required: ['topLeft', 'topRight']" }],
  },
  {
    name: 'tool renamed',
    label: 'breaking',
    why: 'setBorderRadius is gone.',
    edits: [{ file: 'tool.js', find: "name: 'setBorderRadius'", replace: "name: 'set_border_radius'" }],
  },

  // Breaks that show in results.
  {
    name: 'copy button inside the snippet',
    label: 'breaking',
    why: 'The answer is read from the snippet, and now ends in "Copy".',
    edits: [
      {
        file: 'view.js',
        find: '${shorthand(corners)};`;',
        replace:
          "${shorthand(corners)};`;\nelements.css.insertAdjacentHTML('beforeend', '<button>Copy</button>');",
      },
    ],
  },
  {
    name: 'snippet drawn on the next frame',
    label: 'breaking',
    why: 'The answer is read too early, so it is the previous shape.',
    edits: [
      {
        file: 'view.js',
        find: 'elements.css.textContent = `border-radius: ${shorthand(corners)};`;',
        replace:
          'requestAnimationFrame(() => (elements.css.textContent = `border-radius: ${shorthand(corners)};`));',
      },
    ],
  },

  // Breaks that show only in effects.
  {
    name: 'design system pins the corners',
    label: 'breaking',
    why: 'An !important rule wins, so the preview never moves.',
    edits: [{ file: 'style.css', find: '#preview {', replace: '#preview { border-radius: 12px !important;' }],
  },
  {
    name: 'shape no longer saved',
    label: 'breaking',
    why: 'The shape is lost on the next visit.',
    edits: [{ file: 'tool.js', find: 'saveShape(corners);', replace: '' }],
  },

  // Harmless redesigns.
  {
    name: 'storage key renamed',
    label: 'harmless',
    why: 'The shape is saved and loaded under a new key.',
    edits: [{ file: 'shape.js', find: 'radius:shape', replace: 'studio.v2.corners' }],
  },
  {
    name: 'radius through a custom property',
    label: 'harmless',
    why: 'The preview takes the same shape by another route.',
    edits: [
      {
        file: 'view.js',
        find: 'elements.preview.style.borderRadius = shorthand(corners);',
        replace: "elements.panel.style.setProperty('--corners', shorthand(corners));",
      },
      { file: 'style.css', find: '#preview {', replace: '#preview { border-radius: var(--corners);' },
    ],
  },
  {
    name: 'preview eases into shape',
    label: 'harmless',
    why: 'The same shape, after a 400 ms transition.',
    edits: [
      {
        file: 'style.css',
        find: '#preview {',
        replace: '#preview { transition: border-radius 0.4s ease-out;',
      },
    ],
  },
  {
    name: 'preview in a shadow root',
    label: 'harmless',
    why: 'The preview is a component now, and still moves.',
    edits: [
      {
        file: 'elements.js',
        find: "preview: document.getElementById('preview'),",
        replace: 'preview: shadow.firstChild,',
      },
      {
        file: 'elements.js',
        find: 'export const',
        replace: `const shadow = document.getElementById('preview').attachShadow({ mode: 'open' });
shadow.innerHTML = '<div style="height: 100%; background: #6246ea"></div>';
export const`,
      },
      { file: 'style.css', find: 'height: 220px; background: #6246ea;', replace: 'height: 220px;' },
    ],
  },
  {
    name: 'larger radii allowed',
    label: 'harmless',
    why: 'The limit is widened from 100 to 200.',
    edits: [
      { file: 'tool.js', find: 'LARGEST = 100', replace: 'LARGEST = 200' },
      { file: 'index.html', find: 'max="100"', replace: 'max="200"' },
    ],
  },
  {
    name: 'pulsing backdrop',
    label: 'harmless',
    why: 'The stage changes colour for ever, with or without a call.',
    edits: [
      {
        file: 'style.css',
        find: '.stage {',
        replace: `@keyframes pulse { to { background: #fde2f3; } }
.stage { animation: pulse 1s infinite alternate;`,
      },
    ],
  },
];
