import type { Diagnostic } from '@berth/contracts';
import { StateEffect, StateField, type Text } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, WidgetType } from '@codemirror/view';

class Message extends WidgetType {
  readonly text: string;

  constructor(text: string) {
    super();
    this.text = text;
  }

  toDOM() {
    return Object.assign(document.createElement('div'), { className: 'cm-problem', textContent: this.text });
  }
}

export const lineOf = (doc: Text, { line = 1 }: Diagnostic) =>
  doc.line(Math.min(Math.max(line, 1), doc.lines));

export const showProblems = StateEffect.define<Diagnostic[]>();

/** Each message stands under its line, where it needs no pointer to be read, and follows that line through edits. */
export const lineProblems = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(shown, { effects, changes, newDoc }) {
    const problems = effects.find((effect) => effect.is(showProblems))?.value as Diagnostic[] | undefined;
    if (!problems) return shown.map(changes);
    const marks = problems.flatMap((problem) => [
      Decoration.line({ class: 'cm-problem-line' }).range(lineOf(newDoc, problem).from),
      Decoration.widget({ widget: new Message(problem.message), block: true, side: 1 }).range(
        lineOf(newDoc, problem).to,
      ),
    ]);
    return Decoration.set(marks, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});
