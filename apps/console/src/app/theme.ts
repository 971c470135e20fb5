import { createTheme, type CSSVariablesResolver } from '@mantine/core';

export const theme = createTheme({
  primaryColor: 'indigo',
  primaryShade: 7,
  defaultRadius: 'md',
  respectReducedMotion: true,
  fontFamily: "'Inter Variable', system-ui, sans-serif",
  fontFamilyMonospace: "'JetBrains Mono Variable', ui-monospace, monospace",
  headings: {
    fontWeight: '620',
    sizes: { h1: { fontSize: '1.375rem' }, h2: { fontSize: '0.875rem' }, h3: { fontSize: '0.8125rem' } },
  },
  colors: {
    dark: [
      '#dde1ea',
      '#b9c0ce',
      '#939cae',
      '#6f788b',
      '#2e3442',
      '#232834',
      '#1a1e27',
      '#14171e',
      '#101319',
      '#0d0f14',
    ],
  },
  components: {
    EmptyState: { defaultProps: { size: 'sm' } },
    InputWrapper: { defaultProps: { withAsterisk: false }, styles: { label: { overflowWrap: 'anywhere' } } },
    Paper: { styles: { root: { borderColor: 'var(--line)' } } },
    Badge: { styles: { root: { textTransform: 'none', fontWeight: 600, letterSpacing: 0, flexShrink: 0 } } },
  },
});

// Mantine's own dimmed and red text have too little contrast at small sizes.
const shared = {
  '--mantine-color-dimmed': 'var(--dimmed)',
  '--mantine-color-placeholder': 'var(--dimmed)',
  '--mantine-color-error': 'var(--red)',
};

export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: { ...shared, '--mantine-color-text': '#1b2130', '--mantine-color-anchor': 'var(--indigo)' },
  dark: { ...shared, '--mantine-color-anchor': 'var(--indigo)' },
});
