import type { InspectorCall } from '@berth/contracts';
import { type Api } from '../../api/client.ts';
import { nullOn } from '../../api/errors.ts';
import { runCall, sendCall } from '../calls/run-call.ts';
import { SAMPLE_FUNCTION } from './sample-function.ts';

const SERVER = 'weather';
const CITIES = ['Cairo', 'Lagos', 'Lima', 'Lisbon', 'London', 'Oslo', 'Paris', 'Tokyo'];
/** The function knows no Atlantis, and throws. */
const VISITS = ['Lisbon', 'Tokyo', 'Atlantis', 'Oslo'];

const anyCity = () => CITIES[Math.floor(Math.random() * CITIES.length)];
const tool = (name: string, input: object): InspectorCall => ({
  method: 'tools/call',
  params: { name, arguments: input },
});
const read = (uri: string): InspectorCall => ({ method: 'resources/read', params: { uri } });

const quickCalls = (): InspectorCall[] => [
  { method: 'tools/list', params: {} },
  tool('current-weather', { city: anyCity() }),
  read('weather://about'),
  tool('current-weather', { city: anyCity(), units: 'fahrenheit' }),
  { method: 'prompts/get', params: { name: 'packing-list', arguments: { city: anyCity() } } },
  tool('current-weather', { city: anyCity(), units: 'kelvin' }),
  read(`weather://${anyCity()}`),
  tool('forecast', { city: anyCity(), days: 2 }),
  tool('current-weather', { city: anyCity() }),
];

/** Real calls, some of which are meant to fail. It rejects only if Berth refuses one. */
export async function sendSampleTraffic(api: Api<'pid'>, onProgress: (share: number) => void): Promise<void> {
  const quick = quickCalls();
  const long = [tool('forecast', { city: anyCity(), days: 12 })];
  let sent = 0;
  const count = () => onProgress(++sent / (quick.length + long.length + VISITS.length));

  async function callServer(calls: InspectorCall[]) {
    for (const call of calls) {
      await runCall((body) => sendCall(api, SERVER, body), call);
      count();
    }
  }
  async function callFunction() {
    const { path_url } =
      (await api
        .send('GET /v1/projects/:pid/functions/:slug', { slug: SAMPLE_FUNCTION.slug })
        .catch(nullOn(404))) ??
      (await api.send('POST /v1/projects/:pid/functions', {
        body: SAMPLE_FUNCTION,
        timeout: false,
      }));
    for (const city of VISITS) {
      // The page may reach only its own origin, which need not be spelt as the public URL is.
      await (await fetch(`${new URL(path_url).pathname}?city=${city}`, { credentials: 'omit' })).text();
      count();
    }
  }
  await Promise.all([callServer(quick), callServer(long), callFunction()]);
}
