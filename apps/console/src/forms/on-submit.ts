import type { SyntheticEvent } from 'react';

/** A form's `onSubmit`, which keeps the browser from sending it. */
export const submitting = (action: () => unknown) => (event: SyntheticEvent) => {
  event.preventDefault();
  action();
};
