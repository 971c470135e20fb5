import { InvalidArgumentError } from 'commander';

/** What every command that talks to a platform takes. */
export interface JsonOption {
  json?: boolean;
}

/** For a command that acts on a project. */
export interface ClientOptions extends JsonOption {
  project?: string;
}

export interface TenantOptions extends JsonOption {
  tenant?: string;
}

export interface YesOption {
  yes?: boolean;
}

export interface PageOptions {
  limit: number;
  cursor?: string;
}

/** For an option that may be given many times. */
export const repeated = (value: string, earlier: string[] = []) => [...earlier, value];

export const wholeNumber =
  (least: number, most = 2 ** 31 - 1) =>
  (text: string) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
