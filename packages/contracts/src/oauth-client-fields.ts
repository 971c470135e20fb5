/** The fields of a token request's form that identify an OAuth client (RFC 6749, 2.3.1). */
export type OAuthClientField = 'client_id' | 'client_secret';

/**
 * Whether a sealed secret may go in that field. Its owner must have said what it is, by its name or its parameter:
 * a host might store the field, or pass it on, so no other key gets there.
 */
export const fillsClientField = (
  { name, header, parameter }: { name: string; header: string | null; parameter: string | null },
  field: OAuthClientField,
): boolean => parameter === field || (header === 'authorization' && name.toLowerCase().endsWith(field));
