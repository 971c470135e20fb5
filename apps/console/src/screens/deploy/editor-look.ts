import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const tint = (color: string, share: number) => `color-mix(in srgb, var(${color}) ${share}%, transparent)`;

/** In the console's own variables, so that one look serves both themes. */
export const editorLook = [
  EditorView.theme({
    '&': { height: '100%', fontSize: '0.78rem' },
    '&.cm-focused': { outline: 'none' },
    '&.cm-focused .cm-activeLine': {
      background: tint('--indigo', 7),
      boxShadow: 'inset 2px 0 var(--indigo)',
    },
    '.cm-scroller': { fontFamily: 'var(--mantine-font-family-monospace)', lineHeight: '1.7' },
    '.cm-content': { padding: '0.5rem 0', caretColor: 'var(--mantine-color-text)' },
    '.cm-gutters': { border: 'none', background: 'var(--mantine-color-body)', color: 'var(--dimmed)' },
    '.cm-lineNumbers .cm-gutterElement': { paddingLeft: '0.875rem' },
    '.cm-activeLine': { background: 'none' },
    '.cm-problem-line::after': {
      content: 'attr(data-problem)',
      display: 'block',
      padding: '3px 8px',
      borderLeft: '2px solid var(--red)',
      background: tint('--red', 9),
      whiteSpace: 'pre-wrap',
    },
    '.cm-problem-line': { background: tint('--red', 6) },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.keyword, color: 'var(--indigo)' },
      { tag: [tags.string, tags.special(tags.string), tags.regexp], color: 'var(--green)' },
      {
        tag: [tags.number, tags.bool, tags.null, tags.meta, tags.typeName, tags.className],
        color: 'var(--amber)',
      },
      { tag: tags.comment, color: 'var(--dimmed)', fontStyle: 'italic' },
      { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], fontWeight: '600' },
    ]),
  ),
];
