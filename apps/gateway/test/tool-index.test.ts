import { ToolIndex } from '../src/kinds/composed/tool-index.ts';

const TOOLS = Object.entries({
  track: '查询订单的物流状态',
  refund: '为客户退款',
  weather: '東京都の天気予報を取得します',
  cancel: '주문을 취소합니다',
  stock: 'ตรวจสอบสินค้าคงคลัง',
  menu: 'Réserve une table au café',
  listOpenInvoices: 'Lists what is unpaid',
  get_invoice_pdf: 'Downloads one document, and nothing more than that',
  issues: 'Searches GitHub',
  parseHTTPHeader: '',
}).map(([name, description]) => ({ name, description }));

const found = async (query: string, tools = TOOLS, index = new ToolIndex()) =>
  (await index.search(tools, query)).map(({ name }) => name);

test.each([
  ['订单', 'track'],
  ['我想查物流', 'track'],
  ['退款', 'refund'],
  ['天気', 'weather'],
  ['東京', 'weather'],
  ['주문', 'cancel'],
  ['สินค้า', 'stock'],
  ['CAFE', 'menu'],
  ['listing open invoices', 'listOpenInvoices'],
  ['invoice pdf', 'get_invoice_pdf'],
  ['github', 'issues'],
  ['http', 'parseHTTPHeader'],
  ['dowload', 'get_invoice_pdf'],
])('%s finds %s first', async (query, name) => {
  expect((await found(query))[0]).toBe(name);
});

test("a search does not find the tools of another caller's search", async () => {
  const index = new ToolIndex();
  await found('订单', TOOLS, index);
  expect(await found('订单', TOOLS.slice(1), index)).toEqual([]);
});
