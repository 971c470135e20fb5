import { isJsonObject, type JsonObject } from '@berth/contracts';

function fieldsOf(text: string): JsonObject {
  try {
    const parsed: unknown = JSON.parse(text);
    return isJsonObject(parsed) ? parsed : {};
  } catch {
    return Object.fromEntries(new URLSearchParams(text));
  }
}

const textOf = (value: unknown) => (typeof value === 'string' && value !== '' ? value : undefined);

/**
 * Converts a token endpoint's reply to RFC 6749. GitHub's is form-encoded, GitHub and Slack send errors with status
 * 200, and Slack puts the person's token under `authed_user`, with its own token type.
 */
export async function standardReply(response: Response): Promise<Response> {
  const fields = fieldsOf(await response.text());
  const error = textOf(fields.error);
  if (error && response.status < 500 && response.status !== 429)
    return Response.json({ error, error_description: textOf(fields.error_description) }, { status: 400 });
  if (!response.ok) return new Response(null, { status: response.status });
  const { authed_user: person } = fields;
  const tokens = isJsonObject(person) && person.access_token ? person : fields;
  return Response.json({
    access_token: tokens.access_token,
    token_type: 'bearer',
    refresh_token: textOf(tokens.refresh_token),
    expires_in: Number(tokens.expires_in) > 0 ? Number(tokens.expires_in) : undefined,
  });
}
