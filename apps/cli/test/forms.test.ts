import { type Form, takeAnswer } from '../src/calls/forms.ts';

const FORM: Form = {
  properties: {
    name: { type: 'string' },
    seats: { type: 'integer', minimum: 1, default: 1 },
    window: { type: 'boolean' },
    meals: { type: 'array', items: { type: 'string', enum: ['fish', 'rice'] } },
  },
  required: ['name'],
};

test.each([
  [['name=007'], { name: '007', seats: 1 }, []],
  [
    ['name=a=b', 'window=y', 'meals=fish, rice'],
    { name: 'a=b', seats: 1, window: true, meals: ['fish', 'rice'] },
    [],
  ],
  [['seats=2', 'name=Ada', 'name=Bo'], { name: 'Ada', seats: 2 }, ['name=Bo']],
  [['name=Ada', 'city=Oslo'], { name: 'Ada', seats: 1 }, ['city=Oslo']],
  [['{"name": "Ada"}', 'seats=2'], { name: 'Ada', seats: 1 }, ['seats=2']],
])('of %j, a question takes %j', (words, content, left) => {
  expect(takeAnswer(words, FORM)).toEqual({ action: 'accept', content });
  expect(words).toEqual(left);
});

test.each(['accept', 'decline', 'cancel'])('a question that is only a link takes %s', (action) => {
  expect(takeAnswer([action], undefined)).toEqual({ action });
});

test.each([
  [['accept'], "required property 'name'"],
  [['name=Ada', 'seats=0'], 'seats must be >= 1'],
  [['name=Ada', 'meals=meat'], 'allowed values'],
  [['nmae=Ada'], 'name=value for one of its fields'],
])('%j is refused', (words, cause) => expect(() => takeAnswer(words, FORM)).toThrow(cause));
