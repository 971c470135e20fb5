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

/** Values such as `llama3` and `Sales2024` are usual under these names. */
const NAMES_A_SETTING =
  /(MODEL|PROVIDER|ENGINE|DRIVER|DIALECT|BACKEND|TYPE|MODE|METHOD|FORMAT|ENCODING|CHARSET|VERSION|LEVEL|ENV|ENVIRONMENT|STAGE|REGION|ZONE|LOCALE|LANG|LANGUAGE|TRANSPORT|PROTOCOL|BROWSER|HOST|SERVER|DOMAIN|USER|NAME|EMAIL|ACCOUNT|PROFILE|ORG|OWNER|TEAM|TENANT|WORKSPACE|PROJECT|REPO|BRANCH|DATABASE|SCHEMA|TABLE|INDEX|COLLECTION|BUCKET|CHANNEL|TOOL|TOOLSET|PATTERN|FILTER|(^|_)ID)S?$/;

/** As people choose them: `hunter2`, `s3cRet`, `open!sesame`. */
const PASSWORD_SHAPES = [
  /^[a-z]{4,}\d+$/i,
  /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)[A-Za-z\d]+$/,
  /^(?![\w.+-]+@([\w-]+\.\w|latest$|\d))(?=.*[A-Za-z])[\w.+-]+[!@#$%^&*?][\w.+!@#$%^&*?-]*$/,
];

const looksLikePassword = (name: string, value: string) =>
  value.length >= 6 &&
  !NAMES_A_SETTING.test(variableOf(name)) &&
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

const NAMES_AN_AMOUNT_OR_PLACE =
  /(^|_)(MAX|MIN|NUM)_|(PORT|TIMEOUT|INTERVAL|DELAY|TTL|LIMIT|SIZE|COUNT|RETRIES|WIDTH|HEIGHT|TEMPERATURE|URL|URI|ENDPOINT|ADDRESS|ORIGIN|PATH|FILE|DIR|PREFIX|SCOPE|FEATURE|OPTION|_MS|_SECONDS|_MB|^TZ)S?$/;

const PLAIN_VALUES = [
  /^.{0,3}$|^v?\d+(\.\d+)+$/,
  /^(true|false|none|auto|default|debug|info|warn|error|stdio|https?|streamable-?http|server?|start)$/i,
  // A URL, an email address, a path and a package. Keys inside them are found by their shape.
  /^[a-z][\w+]*:\/\/\S+$|^[\w.+-]+@[\w-]+(\.[\w-]+)+$|^\/data(\/|$)|^@[\w.-]+\/[\w.@-]+$/i,
  /\$\{\w+\}/,
];

/** Any word or number can be a password. So a value is a setting only if its name or its form says so. */
export const mayBeKey = (name: string, value: string) =>
  !PLAIN_VALUES.some((shape) => shape.test(value)) &&
  !isPortFlag(name, value) &&
  ![NAMES_A_SETTING, NAMES_AN_AMOUNT_OR_PLACE].some((names) => names.test(variableOf(name)));
