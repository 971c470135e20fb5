import { z } from 'zod';

/** Far from the isolates' formats, so that a worker from before there were processes refuses these. */
export const PROCESS_FORMAT = 1000;

/** The home, the working directory and the volume's mount point. */
export const HOME = '/data';
/** Where a package or a folder is installed. */
export const APP = '/app';

/** What a version stores as its code. Fields are only ever added. */
export const ProcessProgram = z.object({
  /** Its installed files, relative to the folder of files. */
  install: z.string(),
  /** The installed files are the whole file system. Otherwise they are at `APP`, beside the host's system programs. */
  isImage: z.boolean(),
  /** The Python release that the files were installed for, such as `3.12`. */
  python: z.string().optional(),
  /** The server uses the kit. `command` is then only its entry module, which the guest loads. */
  isKit: z.boolean().optional(),
  command: z.array(z.string()),
  /** Appended to `command`, with each `${NAME}` filled in. */
  args: z.array(z.string()),
  cwd: z.string(),
  env: z.record(z.string(), z.string()),
  /** The installed folders that hold the server's own code, and not its dependencies. */
  ownFolders: z.array(z.string()),
  /** Files and folders of `APP` that its code opens by a relative path. The home gets a link to each. */
  besideHome: z.array(z.string()).optional(),
});
export type ProcessProgram = z.infer<typeof ProcessProgram>;

export type Recipe = Omit<ProcessProgram, 'install' | 'args'>;

/** Only known variables are filled in. Any other `${…}` is left unchanged. */
export const withVariables = (args: string[], variables: Record<string, string>) =>
  args.map((arg) =>
    arg.replace(/\$\{(\w+)\}/g, (whole, name: string) =>
      Object.hasOwn(variables, name) ? (variables[name] as string) : whole,
    ),
  );
