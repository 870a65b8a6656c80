export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --well: #f3f4f6; --line: #dfe2e7; --text: #1b1f24; --quiet: #59626e;
  --fail: #b42027; --warn: #855400; --pass: #146c35; --focus: #0b62d6;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0f1216; --card: #181c22; --well: #11151a; --line: #2d333c; --text: #e6e9ee; --quiet: #9aa4b1;
    --fail: #ff8085; --warn: #e5b143; --pass: #5ccb80; --focus: #79b8ff;
  }
}
* { box-sizing: border-box; }
body {
  max-width: 72rem; margin: 0 auto; padding: 2rem 1.25rem; overflow-wrap: anywhere; counter-reset: shown;
  background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif;
}
.fail, .failed { --tone: var(--fail); }
.warn, .skipped { --tone: var(--warn); }
.info { --tone: var(--quiet); }
.passed { --tone: var(--pass); }
h1 { margin: .5rem 0 .25rem; font-size: 1.75rem; line-height: 1.25; }
h2 { margin: 1.75rem 0 .75rem; font-size: .8rem; letter-spacing: .06em; text-transform: uppercase; color: var(--quiet); }
h3 { display: flex; flex-wrap: wrap; gap: .25rem .6rem; align-items: baseline; margin: 0; font-size: 1.05rem; }
p { margin: .5rem 0 0; white-space: pre-wrap; }
small, dt, th, figcaption, .quiet { color: var(--quiet); font-size: .85rem; font-weight: 400; }
dd, td, textarea, code, .diff { font: .85rem/1.6 ui-monospace, Menlo, Consolas, monospace; white-space: pre-wrap; }
.badge {
  flex: none; padding: .1rem .6rem; border-radius: 1rem; font-size: .75rem; font-weight: 600;
  color: var(--tone); background: color-mix(in srgb, var(--tone) 13%, transparent);
}
article, ul { margin: 0 0 .9rem; border: 1px solid var(--line); border-radius: .5rem; background: var(--card); }
article { padding: 1rem 1.25rem; border-left: 4px solid var(--tone); }
dl { display: grid; grid-template-columns: fit-content(10rem) 1fr; gap: .25rem 1rem; align-items: baseline; margin: .75rem 0 0; }
dd { margin: 0; max-height: 20rem; overflow: auto; }
table { width: 100%; margin-top: .9rem; border-collapse: collapse; table-layout: fixed; }
th, td { padding: .35rem .7rem; border: 1px solid var(--line); text-align: left; vertical-align: top; }
th { background: var(--well); }
:focus-visible { outline: 3px solid var(--focus); outline-offset: 2px; }
form { display: flex; flex-wrap: wrap; gap: .5rem .75rem; align-items: end; margin-top: 1.25rem; }
form > div { flex: 0 1 11rem; min-width: 0; }
label { display: block; color: var(--quiet); font-size: .85rem; }
select { width: 100%; }
select, button {
  min-height: 2.25rem; padding: 0 .7rem; border: 1px solid var(--line); border-radius: .35rem;
  background: var(--card); color: inherit; font: inherit; cursor: pointer;
}
.entry { counter-increment: shown; }
.shown::before { content: counter(shown); }
h3 code { margin-left: auto; font-weight: 400; }
h3 code, li code { padding: 0 .4rem; border-radius: .25rem; background: var(--well); user-select: all; }
.diff { margin-top: .25rem; border: 1px solid var(--line); border-radius: .35rem; overflow: hidden; }
.diff > * { display: flex; padding: 0 .6rem; text-decoration: none; }
.sign { flex: none; width: 1.25rem; color: var(--tone); user-select: none; }
del { --tone: var(--fail); }
ins { --tone: var(--pass); }
del, ins { background: color-mix(in srgb, var(--tone) 10%, transparent); }
mark { border-radius: .15rem; background: color-mix(in srgb, var(--tone) 27%, transparent); color: inherit; font-weight: 600; }
.gap { background: var(--well); color: var(--quiet); }
.pictures { display: grid; grid-template-columns: 1fr 1fr; gap: 1rem; margin-top: .9rem; }
summary { width: fit-content; margin-top: .6rem; color: var(--focus); font-size: .85rem; cursor: pointer; }
figure { margin: 0; min-width: 0; }
.picture { position: relative; width: fit-content; min-height: 2.5rem; margin-top: .25rem; }
.frame { position: relative; width: fit-content; margin: auto; outline: 1px solid var(--line); }
img { display: block; max-width: 100%; max-height: 36rem; }
svg { position: absolute; inset: 0; width: 100%; height: 100%; }
rect { fill: #e600a0; fill-opacity: .05; stroke: #e600a0; stroke-width: 2; vector-effect: non-scaling-stroke; }
.enlarge { position: absolute; z-index: 1; inset: 0; width: 100%; border: 0; background: none; cursor: zoom-in; }
.enlarge span {
  position: absolute; right: 0; bottom: 100%; margin-bottom: .25rem; color: var(--focus); font-size: .85rem; white-space: nowrap;
}
figcaption { padding-right: 4rem; }
dialog { padding: 0; border: 0; background: none; color: inherit; }
dialog:not([open]) { display: block; position: static; }
dialog:not([open]) :is(.bar, .focus), .picture:has([open]) .enlarge span { display: none; }
dialog[open] { display: flex; flex-direction: column; max-width: calc(100% - 1rem); max-height: calc(100% - 1rem); background: var(--card); }
.bar { display: flex; gap: 1rem; align-items: center; justify-content: space-between; padding: .5rem .75rem; }
.bar button { flex: none; }
[open] > .pane { overflow: auto; overscroll-behavior: contain; }
[open] > .pane img { max-width: max(100vw - 1rem, 60rem); max-height: none; }
::backdrop { background: #000c; }
.no-match { margin-top: 1.5rem; }
.commands { display: flex; flex-wrap: wrap; gap: 0 1rem; }
.commands > div { flex: 1 1 20rem; min-width: 0; }
textarea {
  display: block; width: 100%; margin-top: .25rem; padding: .6rem .8rem; border: 0; border-radius: .35rem;
  background: var(--well); color: inherit; resize: none; field-sizing: content;
}
li textarea { width: auto; max-width: 100%; margin: 0; padding: 0 .4rem; }
ul { padding: 0; list-style: none; }
li { display: flex; flex-wrap: wrap; gap: .25rem .6rem; align-items: baseline; padding: .5rem 1.25rem; white-space: pre-wrap; }
li + li { border-top: 1px solid var(--line); }
li small { margin-left: auto; }
@media (max-width: 40rem) {
  body { padding: 1.25rem .6rem; }
  h1 { font-size: 1.3rem; }
  article, li { padding-inline: .75rem; }
  form > div { flex: 1 1 6rem; }
  .pictures, dl { grid-template-columns: 1fr; }
  dl { gap: 0; }
  h3 code, li small { margin-left: 0; }
}
`;
