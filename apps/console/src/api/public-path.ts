/** The path of Berth's public URL, such as `/berth`, which the gateway writes into the page. Often empty. */
export const PUBLIC_PATH = document.querySelector<HTMLMetaElement>('meta[name="berth-path"]')?.content ?? '';

/** Berth's address, by the origin that this page came from. */
export const BERTH_URL = location.origin + PUBLIC_PATH;

export const CONSOLE_PATH = `${PUBLIC_PATH}/console`;

/** Installations at two paths of one origin share the browser's storage. */
export const storageKey = (name: string) => `berth-${name}${PUBLIC_PATH}`;
