import { jsonTokens } from '@berth/ui-shared/json-tokens';
import { memo, type ReactNode } from 'react';
import classes from './code-block.module.css';

export function CodeBlock({ children }: { children: ReactNode }) {
  // Focusable, so that the keyboard can scroll it.
  return (
    <pre className={classes.block} tabIndex={0}>
      {children}
    </pre>
  );
}

export const JsonBlock = memo(function JsonBlock({ json }: { json: string }) {
  return (
    <CodeBlock>
      {jsonTokens(json).map(({ kind, text }, index) =>
        kind === 'plain' ? (
          text
        ) : (
          <span key={index} className={classes[kind]}>
            {text}
          </span>
        ),
      )}
    </CodeBlock>
  );
});
