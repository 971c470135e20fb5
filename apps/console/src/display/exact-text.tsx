import { jsonTokens } from '@berth/ui-shared/json-tokens';
import { visiblePieces } from '@berth/ui-shared/visible-text';
import { memo } from 'react';
import classes from './code-block.module.css';

/** Someone else's text, for a reader who must not be misled: it hides nothing, and reorders nothing around it. */
export const ExactText = ({ children, className }: { children: string; className?: string }) => (
  <bdi dir="ltr" className={className}>
    {visiblePieces(children).map((piece, index) =>
      index % 2 === 0 ? (
        piece
      ) : (
        <mark key={index} className={classes.unseen}>
          {piece}
        </mark>
      ),
    )}
  </bdi>
);

/** More elements than this would hold up a phone. */
const MOST_COLOURED = 20_000;

/** It has no scroll bar of its own, behind which a part could be missed. */
export const ExactJson = memo(function ExactJson({ json }: { json: string }) {
  const tokens = jsonTokens(json);
  return (
    <pre className={classes.block} data-whole>
      {tokens.length > MOST_COLOURED ? (
        <ExactText>{tokens.map(({ text }) => text).join('')}</ExactText>
      ) : (
        tokens.map(({ kind, text }, index) =>
          kind === 'plain' ? (
            text
          ) : (
            <ExactText key={index} className={classes[kind]}>
              {text}
            </ExactText>
          ),
        )
      )}
    </pre>
  );
});
