import type { Diagnostic } from '@berth/contracts';
import { StateEffect, StateField, type Text } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view';

export const lineOf = (doc: Text, { line = 1 }: Diagnostic) =>
  doc.line(Math.min(Math.max(line, 1), doc.lines));

export const showProblems = StateEffect.define<Diagnostic[]>();

/**
 * Each message stands under its line, and follows that line through edits. The style sheet draws it:
 * with a block widget there, typing on the line removes an empty line that follows.
 */
export const lineProblems = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(shown, { effects, changes, newDoc }) {
    const problems = effects.find((effect) => effect.is(showProblems))?.value as Diagnostic[] | undefined;
    if (!problems) return shown.map(changes);
    const byLine = Map.groupBy(problems, (problem) => lineOf(newDoc, problem).from);
    const marks = Array.from(byLine, ([from, own]) => {
      const attributes = { 'data-problem': own.map(({ message }) => message).join('\n') };
      return Decoration.line({ class: 'cm-problem-line', attributes }).range(from);
    });
    return Decoration.set(marks, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});
