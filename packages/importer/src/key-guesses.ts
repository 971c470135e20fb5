/** Tells keys from plain settings. A setting that is taken for a key still works, so doubt means a key. */
import { variableOf } from './entry.ts';

const KEY_WORD =
  /(KEY|TOKEN|SECRETS?|PASSWORD|PASSWD|PASSPHRASE|CREDENTIALS?|COOKIES?)(_|$)|(^|_)(KEYS|PASS|PWD|PW|PAT|PIN|AUTH|AUTHORIZATION|BEARER|JWT|DSN|SID|SESSION|SIG|SIGNATURE|SALT|LICENSE|WEBHOOK|HEADERS?|CONNECTION_STRING)(_|$)/;
/** `AUTH_TYPE` and `TOKEN_URL` are about a key, and hold none. */
const ABOUT_A_KEY =
  /_(TYPE|MODE|METHOD|URL|URI|HOST|PORT|PATH|FILE|DIR|NAME|TIMEOUT|TTL|LIMIT|SCOPES?|ENABLED)$/;

export function isKeyName(name: string): boolean {
  const variable = variableOf(name);
  return KEY_WORD.test(variable) && !ABOUT_A_KEY.test(variable);
}

const KEY_SHAPES = [
  /(?<![a-z\d])(sk|pk|rk|gh[pousr]|github_pat|glpat|xox[a-z]|xapp|hf|ntn|re|pat|sbp|tvly|lin_api|figd|npm|berth)[-_][\w-]{12,}/i,
  /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i,
  /-----BEGIN /,
  /\b(Bearer|Basic) +[^\s$]/,
  // A password in a URL, with or without a user, or in Go's form of a MySQL address.
  /:\/\/[^\s/]*:[^\s]+@|^[^\s:/]+:\S+@tcp\(/,
];

/** A long run of letters and digits that is no word. */
const looksRandom = (text: string) =>
  (text.match(/[A-Za-z\d]{14,}/g) ?? []).some(
    (run) =>
      (/\d/.test(run) && /[A-Za-z]/.test(run)) ||
      (run.match(/[a-z][A-Z]/g) ?? []).length > run.length / 6 ||
      run.length >= 32,
  );

/** As in `Password=…;`, `?token=…` and `{"apiKey": "…"}`. */
const namesAKey = (text: string) =>
  [...text.matchAll(/(?<![\w/@.-])([\w-]{2,60})\\?["']?\s*[=:](?!\/\/)/g)].some(([, name = '']) =>
    isKeyName(name),
  );

export function looksLikeKey(given: string): boolean {
  // A host's name is public, however it looks, and `${NAME}` only stands for something.
  const text = given.replace(/\$\{\w+\}/g, '').replace(/(?<=:\/\/)[\w.-]+(?=(:\d+)?([/?]|$))/g, '');
  return (
    KEY_SHAPES.some((shape) => shape.test(text)) ||
    looksRandom(text) ||
    (namesAKey(text) && !/[=:]\s*(Bearer\s*)?$/.test(text))
  );
}

/** `sales`, `US`, `8B`, `Sales2024` or `ReadOnly`. Digits among letters of both cases, as in `s3cRet`, make no word. */
const WORD = /^([a-z\d]*|[A-Z\d]+|[A-Za-z]+\d*)$/;
const wordsBetween = (signs: RegExp) => (value: string) =>
  value.split(signs).every((word) => WORD.test(word));
const isWords = wordsBetween(/[\s,./_-]/);

interface SettingKind {
  names: RegExp;
  fits(value: string): boolean;
  /** Whether values such as `llama3` and `Sales2024`, which elsewhere are taken for passwords, are usual. */
  isOftenNumbered?: boolean;
}

/** What each kind of name holds. A name is of the first kind that it matches. */
const SETTING_KINDS: SettingKind[] = [
  { names: /(USER|USER_?NAME|EMAIL)S?$/, fits: (value) => /[a-z]/i.test(value) && isWords(value) },
  // A tag may follow, as in `llama3:8b`.
  { names: /(MODEL|VERSION)S?$/, fits: wordsBetween(/[\s,./_:-]|@(?=\d|latest$)/), isOftenNumbered: true },
  {
    names: /(HOST|SERVER|DOMAIN)S?$/,
    fits: wordsBetween(/[\s,./_-]|:(?=\d+(?:[,/]|$))/),
    isOftenNumbered: true,
  },
  { names: /(PATTERN|FILTER)S?$/, fits: wordsBetween(/[\s,./_*{}-]/), isOftenNumbered: true },
  {
    names:
      /(PROVIDER|ENGINE|DRIVER|DIALECT|BACKEND|TYPE|MODE|METHOD|FORMAT|ENCODING|CHARSET|LEVEL|ENV|ENVIRONMENT|STAGE|REGION|ZONE|LOCALE|LANG|LANGUAGE|TRANSPORT|PROTOCOL|BROWSER|NAME|ACCOUNT|PROFILE|ORG|OWNER|TEAM|TENANT|WORKSPACE|PROJECT|REPO|BRANCH|DATABASE|SCHEMA|TABLE|INDEX|COLLECTION|BUCKET|CHANNEL|TOOL|TOOLSET|(^|_)ID)S?$/,
    fits: isWords,
    isOftenNumbered: true,
  },
  {
    names: /(URL|URI|ENDPOINT|ADDRESS|ORIGIN)S?$/,
    fits: (value) => /[./:]/.test(value) && isWords(value.replace(/https?:\/\/|:\d+(?=[,/]|$)/g, '/')),
  },
  { names: /(PATH|FILE|DIR)S?$/, fits: wordsBetween(/[\s,./_*{}-]/) },
  // Scopes are such as `repo,read:org`.
  { names: /SCOPES?$/, fits: wordsBetween(/[\s,./_:-]/) },
  { names: /(PREFIX|FEATURE|OPTION|^TZ)S?$/, fits: isWords },
  {
    names:
      /(^|_)(MAX|MIN|NUM)_|(PORT|TIMEOUT|INTERVAL|DELAY|TTL|LIMIT|SIZE|COUNT|RETRIES|WIDTH|HEIGHT|TEMPERATURE|_MS|_SECONDS|_MB)S?$/,
    // `8080`, `0.5`, `30s`, `10MiB` and `1280x720`.
    fits: (value) => /^-?\d+([.,:x_]\d+)* ?([a-z]{1,3}|%)?$/i.test(value),
  },
];

/** The kind of setting that the name is, if the value has that kind's form. */
function settingKindOf(name: string, value: string): SettingKind | undefined {
  const kind = SETTING_KINDS.find(({ names }) => names.test(variableOf(name)));
  return kind?.fits(value) ? kind : undefined;
}

/** As people choose them: `hunter2`, `s3cRet`, `open!sesame`. */
const PASSWORD_SHAPES = [
  /^[a-z]{4,}\d+$/i,
  /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)[A-Za-z\d]+$/,
  /^(?![\w.+-]+@([\w-]+\.\w|latest$|\d))(?=.*[A-Za-z])[\w.+-]+[!@#$%^&*?][\w.+!@#$%^&*?-]*$/,
];

const looksLikePassword = (name: string, value: string) =>
  value.length >= 6 &&
  !settingKindOf(name, value)?.isOftenNumbered &&
  PASSWORD_SHAPES.some((shape) => shape.test(value));

/** `-p` is a password to database clients, and a port to others. */
const isPortFlag = (name: string, value: string) => name === '-p' && /^[\d.:]+$/.test(value);
const followsPasswordFlag = (name: string, value: string) => name === '-p' && !isPortFlag(name, value);

export const isKey = (name: string, value: string) =>
  value !== '' &&
  !/^(true|false)$/i.test(value) &&
  (isKeyName(name) ||
    looksLikeKey(value) ||
    looksLikePassword(name, value) ||
    followsPasswordFlag(name, value));

const PLAIN_VALUES = [
  /^.{0,3}$|^v?\d+(\.\d+)+$/,
  /^(true|false|none|auto|default|debug|info|warn|error|stdio|https?|streamable-?http|server?|start)$/i,
  // A URL, an email address, a path and a package. Keys inside them are found by their shape.
  /^[a-z][\w+]*:\/\/\S+$|^[\w.+-]+@[\w-]+(\.[\w-]+)+$|^\/data(\/|$)|^@[\w.-]+\/[\w.@-]+$/i,
  /\$\{\w+\}/,
];

/** Any word or number can be a password. So a value is a setting only if its form says so, alone or with its name. */
export const mayBeKey = (name: string, value: string) =>
  !PLAIN_VALUES.some((shape) => shape.test(value)) && !isPortFlag(name, value) && !settingKindOf(name, value);
