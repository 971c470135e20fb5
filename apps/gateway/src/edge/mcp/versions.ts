export const MODERN_VERSION = '2026-07-28';
export const NEWEST_LEGACY_VERSION = '2025-11-25';
/** Sessions of all of these are served over Streamable HTTP. Versions are dates, and compare as text. */
export const LEGACY_VERSIONS = [NEWEST_LEGACY_VERSION, '2025-06-18', '2025-03-26', '2024-11-05'];
export const SUPPORTED_VERSIONS = [MODERN_VERSION, ...LEGACY_VERSIONS];
