import type { Diagnostic } from '@berth/contracts';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { javascript } from '@codemirror/lang-javascript';
import { bracketMatching, indentOnInput } from '@codemirror/language';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { useEffect, useEffectEvent, useRef } from 'react';
import classes from './deploy.module.css';
import { editorLook } from './editor-look.ts';
import { lineOf, lineProblems, showProblems } from './line-problems.ts';

interface Props {
  path: string;
  /** Read when `path` changes. */
  text: string;
  onChange: (text: string) => void;
  problems: Diagnostic[];
  /** The cursor goes to it. */
  pointedAt: Diagnostic | undefined;
}

/** Tab is left to move the focus. */
export function CodeEditor({ path, text, onChange, problems, pointedAt }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const report = useEffectEvent(onChange);
  const startingText = useEffectEvent(() => text);

  useEffect(() => {
    const made = (view.current = new EditorView({
      parent: host.current ?? undefined,
      doc: startingText(),
      extensions: [
        lineNumbers(),
        history(),
        indentOnInput(),
        bracketMatching(),
        highlightActiveLine(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        /\.([cm]?[jt]sx?|json)$/.test(path) ? javascript({ typescript: true, jsx: path.endsWith('x') }) : [],
        editorLook,
        lineProblems,
        // A dropped file is the page's to take. The editor would paste its text, even that of a .env.
        EditorView.domEventHandlers({ drop: ({ dataTransfer }) => dataTransfer?.types.includes('Files') }),
        EditorView.contentAttributes.of({ 'aria-label': `Source of ${path}`, tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && report(state.doc.toString())),
      ],
    }));
    return () => made.destroy();
  }, [path]);

  useEffect(() => {
    view.current?.dispatch({
      effects: showProblems.of(problems.filter(({ file, line }) => file === path && line)),
    });
  }, [path, problems]);

  useEffect(() => {
    if (!view.current || pointedAt?.file !== path) return;
    const { from, to } = lineOf(view.current.state.doc, pointedAt);
    const anchor = Math.min(from + Math.max((pointedAt.column ?? 1) - 1, 0), to);
    view.current.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: 'nearest', yMargin: 80 }),
    });
    view.current.focus();
  }, [path, pointedAt]);

  return <div ref={host} className={classes.editor} />;
}
