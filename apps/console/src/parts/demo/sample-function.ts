export const SAMPLE_FUNCTION = {
  slug: 'sample-visits',
  code: `import type { FunctionContext } from '@berth/mcp';

const COUNTRIES = new Map([['Lisbon', 'Portugal'], ['Oslo', 'Norway'], ['Tokyo', 'Japan']]);

function countryOf(city: string): string {
  const country = COUNTRIES.get(city);
  if (!country) throw new RangeError(\`No country is known for "\${city}"\`);
  return country;
}

export default {
  async fetch(request: Request, _env: unknown, { sql }: FunctionContext) {
    const city = new URL(request.url).searchParams.get('city') ?? 'Lisbon';
    console.log(\`Counting a visit to \${city}\`);
    const country = countryOf(city);

    await sql\`CREATE TABLE IF NOT EXISTS sample_visits (city text PRIMARY KEY, visits int NOT NULL)\`;
    const { rows } = await sql<{ visits: number }>\`
      INSERT INTO sample_visits VALUES (\${city}, 1)
      ON CONFLICT (city) DO UPDATE SET visits = sample_visits.visits + 1 RETURNING visits\`;
    if (rows[0].visits === 1) console.warn(\`Nobody has been to \${city} before\`);
    return Response.json({ city, country, visits: rows[0].visits });
  },
};
`,
};
