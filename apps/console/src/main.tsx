import './app/base-styles.ts';
import { MantineProvider } from '@mantine/core';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { RouterProvider } from 'react-router/dom';
import { router } from './app/router.tsx';
import { cssVariables, theme } from './app/theme.ts';

const root = document.getElementById('root');
if (root) {
  createRoot(root).render(
    <StrictMode>
      <MantineProvider theme={theme} cssVariablesResolver={cssVariables} defaultColorScheme="auto">
        {/* Views keep state in the URL, such as a list's pause. In a transition, it would lag behind their other state. */}
        <RouterProvider router={router} useTransitions={false} />
      </MantineProvider>
    </StrictMode>,
  );
}
