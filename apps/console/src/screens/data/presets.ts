import type { Preset } from '@berth/contracts';

export const PRESETS: Record<Preset, { label: string; meaning: string; color: string }> = {
  private: {
    label: 'Private',
    meaning: 'Only the project’s code, and those who manage it',
    color: 'var(--slate)',
  },
  shared: { label: 'Shared', meaning: 'Signed-in users read it and add rows', color: 'var(--indigo)' },
  public_read: {
    label: 'Public',
    meaning: 'Anyone reads it, and signed-in users add rows',
    color: 'var(--amber)',
  },
};
