import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig(({ command }) => ({
  // The public URL may have a path, so the gateway completes the page's links, and scripts find each other.
  base: command === 'build' ? './' : '/console/',
  plugins: [react()],
  build: {
    // The gateway's content security policy allows no `data:` fonts.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 800,
    // React changes less often than the console, so a browser can keep it through an upgrade.
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [{ name: 'react', test: /node_modules[\\/](react|react-dom|react-router)[\\/]/ }],
        },
      },
    },
  },
  server: {
    proxy: { '/v1': `http://localhost:${process.env.BERTH_PORT ?? 8700}` },
  },
}));
