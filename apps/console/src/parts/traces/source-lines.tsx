import type { SourceExcerpt } from '@berth/contracts';
import classes from './source-lines.module.css';

interface Props {
  source: SourceExcerpt;
  thrownAt: number | null;
}

export function SourceLines({ source: { first_line, lines }, thrownAt }: Props) {
  return (
    <div className={classes.source} tabIndex={0}>
      {lines.map((text, index) => {
        const Code = first_line + index === thrownAt ? 'mark' : 'span';
        return (
          <div key={index} className={classes.line}>
            <span className={classes.number}>{first_line + index}</span>
            <Code>{text}</Code>
          </div>
        );
      })}
    </div>
  );
}
